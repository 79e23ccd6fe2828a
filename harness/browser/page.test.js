// Drives reports as a reviewer does. What the page draws is held to closed forms.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Project, launch, open } from "./support.js";

const HTML_NAME = `</script><img src=x onerror=alert(1)><!--"&amp;`;

// A one-metre arm that lifts, and is highest at frame 30.
const ARM = `rig:
  bones: { arm: {}, ${JSON.stringify(HTML_NAME)}: { parent: arm, at: [1m, 0, 0] } }
`;
const lift = (angle) => `{ fps: 60, drive: { arm.turn.z: { 0s: 0deg, 0.5s: ${angle}, 1s: 0deg } } }`;

const CASES = {
  lift: `${ARM}schedule: ${lift("30deg")}\nexpect: [snapshot, finite]`,
  nudge: `${ARM}schedule: ${lift("20deg")}\nexpect: [snapshot]`,
  gone: `${ARM}schedule: ${lift("5deg")}\nexpect: [snapshot]`,
  port: `${ARM}schedule: ${lift("10deg")}\nexpect: [matches: { schedule: { fps: 20, root: { at: [0, 0, 0] }, drive: { arm.turn.z: { 0.5s: 25deg } } }, within: 1mm }]`,
  nan: `${ARM}schedule: { duration: 1s, drive: { arm.at.x: 1m * sqrt(1 - t / 0.5s) } }\nexpect: [finite]`,
  flat: `rig:
  spine:
    bones: [{ name: root }, { name: body, parent: root, y: 100, length: 40 }]
    animations: { lunge: { bones: { body: { translatex: [{ value: 0 }, { time: 0.5, value: 100 }] } } } }
expect: [snapshot]`,
  many: `${ARM}matrix: { n: { from: 1, to: 600, step: 1 } }\nschedule: { steps: 2, first_frame: $n }\nexpect: [finite]`,
};

const project = new Project();
let browser;

before(async () => {
  Object.entries(CASES).forEach(([name, text]) => project.write(`cases/${name}.yaml`, text));
  project.rigprobe(1, "run --update");
  ["init -q", "add .", "commit -qm first"].forEach((line) => project.git(line));
  project.replace("cases/lift.yaml", "30deg", "40deg");
  project.replace("cases/nudge.yaml", "20deg", "20.02deg");
  project.replace("cases/flat.yaml", "value: 100", "value: 130");
  project.git("mv cases/gone.yaml cases/new.yaml");
  project.rigprobe(1, "report --out pending");
  project.rigprobe(1, "report --out small", { RIGPROBE_MAX_PAGE_BYTES: "1" });
  project.rigprobe(1, "run --update");
  project.rigprobe(0, "review --prune");
  project.rigprobe(1, "report --against HEAD --out against");
  const spike = "{ fps: 60, duration: 60s, drive: { arm.at.y: { 0s: 0, 39s: 0, 40s: 1m, 41s: 0 } } }";
  project.write(
    "long/spike.yaml",
    `${ARM}schedule: ${spike}\nexpect: [matches: { schedule: { drive: { arm.at.y: { 40s: 2m } } } }]`,
  );
  project.rigprobe(1, "report long --out cut", { RIGPROBE_MAX_PAGE_BYTES: "1" });
  project.write("idle/art.yaml", "requires: { env: NO_SUCH_ART }\nrig: art.glb\nexpect: [finite]");
  project.rigprobe(0, "report idle --out ignored");
  project.write("shapes/small.yaml", CASES.nudge);
  project.write("shapes/grown.yaml", CASES.lift);
  project.rigprobe(0, "run shapes --snapshots kept --update");
  project.replace("shapes/small.yaml", "20deg", "21deg");
  project.replace("shapes/grown.yaml", "{ arm: {},", "{ cap: {}, arm: { at: [400mm, 0, 0] },");
  project.rigprobe(1, "report shapes --snapshots kept --out reshaped");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  project.remove();
});

function inReport(folder, name, steps, options) {
  test(`${folder}: ${name}`, async () => {
    const { page, trouble } = await open(browser, project.path(`${folder}/index.html`), options);
    await steps(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const clock = (page) => page.locator("output").textContent();
const drawn = (page, side) => page.locator(`.stage .${side} .bones`).getAttribute("d");
const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

async function choose(page, name) {
  await page.getByLabel("Filter tests").fill(name);
  await page.locator(".row", { hasText: name }).first().click();
  await heading(page, name);
}

function assertNear(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length, `${actual} is not ${expected}`);
  expected.forEach((value, index) =>
    assert.ok(Math.abs(actual[index] - value) <= tolerance, `${actual} is not ${expected}`),
  );
}

async function assertPlotted(page, title, expected, tolerance) {
  assertNear(
    numbers(await page.locator("figcaption", { hasText: title }).locator("span").textContent()),
    expected,
    tolerance,
  );
}

/** In millimetres. */
const heightAt = (degrees) => 1000 * Math.sin((degrees * Math.PI) / 180);

/** The slope of the arm, before and after, in degrees. */
async function slopes(page) {
  await page.getByRole("button", { name: "Front" }).click();
  const slope = ([x0, y0, , x1, y1]) => (Math.atan2(y0 - y1, x1 - x0) * 180) / Math.PI;
  return [slope(numbers(await drawn(page, "before"))), slope(numbers(await drawn(page, "after")))];
}

for (const folder of ["pending", "against"]) {
  inReport(folder, "filter, open a change, scrub, and toggle before and after", async (page) => {
    await page.getByLabel("Filter tests").fill("LIFT");
    assert.deepEqual(await page.locator(".row .name").allTextContents(), ["lift::snapshot", "lift::finite"]);
    await choose(page, "lift::snapshot");
    assert.equal(await clock(page), "frame 30 · 0.500 s");
    assert.equal(await page.locator(".mark.worst").textContent(), `${HTML_NAME} · worst`);
    assertNear(await slopes(page), [30, 40], 0.1);
    await assertPlotted(page, "y of", [heightAt(30), heightAt(40)], 0.2);
    // The chord of 10 degrees, 3 cm beyond the bone.
    await assertPlotted(page, "largest change", [2 * 1.03 * heightAt(5)], 0.1);

    await page.getByRole("slider").fill("15");
    assert.equal(await clock(page), "frame 15 · 0.250 s");
    assertNear(await slopes(page), [15, 20], 0.1);

    const sides = () =>
      page.locator(".stage > g:not(.mark)").evaluateAll((groups) => groups.map((g) => g.className.baseVal));
    for (const [name, expected] of [
      ["Before", ["after"]],
      ["Before", ["before", "after"]],
      ["After", ["before"]],
    ]) {
      await page.getByRole("button", { name, exact: true }).click();
      assert.deepEqual(await sides(), expected);
    }
    assert.ok((await page.locator(".diff ins mark").count()) > 0);
  });

  inReport(folder, "changes are ranked, with added and removed ones apart", async (page) => {
    const rows = async (state) => {
      await page.locator(`#states [data-state=${state}]`).click();
      return page.locator(".row .name").allTextContents();
    };
    assert.deepEqual(await rows("changed"), ["flat::snapshot", "lift::snapshot", "nudge::snapshot"]);
    assert.deepEqual(await rows("added"), ["new::snapshot"]);
    assert.deepEqual(await rows("removed"), ["gone::snapshot"]);
    await page.getByRole("button", { name: "cases/nudge.yaml" }).click();
    await heading(page, "nudge::snapshot");
    assert.match(await page.locator("#shown").textContent(), /^1 of /);
  });

  inReport(folder, "every test that is not a plain pass opens, and a bone named like HTML stays text", async (page) => {
    const names = await page.locator(".row:not(:has([data-state=passed])) .name").allTextContents();
    assert.ok(names.length >= 7);
    for (const name of names) {
      await choose(page, name);
      assert.equal(await page.locator("img:not([src^='data:']), main script, [onerror]").count(), 0);
      await page.locator("img").evaluateAll((images) => Promise.all(images.map((image) => image.decode())));
    }
    await choose(page, "lift::snapshot");
    for (const place of [".finding", ".row", "select[aria-label=Bone]", ".plots", ".diff"]) {
      assert.ok((await page.locator(place).first().textContent()).includes(HTML_NAME), place);
    }
  });
}

inReport("pending", "a small change is magnified, and says so", async (page) => {
  await choose(page, "nudge::snapshot");
  assert.equal(await page.locator(".view p").textContent(), "Difference drawn 100 times its size");
  assertNear(await slopes(page), [18, 20.02], 0.1);
  await page.getByRole("button", { name: "Magnify" }).click();
  assertNear(await slopes(page), [20, 20.02], 0.1);
  assert.equal(await page.locator(".view p").textContent(), "");
});

inReport("pending", "a failed `matches` overlays its variant, at the instants that both have", async (page) => {
  await choose(page, "port::matches");
  assertNear(await slopes(page), [25, 10], 0.1);
  await assertPlotted(page, "matches", [2 * 1.03 * heightAt(7.5)], 0.1);
  await page.getByRole("slider").fill("31");
  assert.match(await page.locator(".view p").textContent(), /has no sample at this time/);
});

inReport("pending", "a run that turns to NaN is drawn until it does", async (page) => {
  await choose(page, "nan::finite");
  assert.match(await page.locator(".view p").textContent(), /is not finite/);
  await page.getByRole("slider").fill("15");
  await assertPlotted(page, "x of", [Math.SQRT1_2], 0.001);
});

inReport("pending", "a Spine rig is flat, in its own units, and pans where others orbit", async (page) => {
  await choose(page, "flat::snapshot");
  await assertPlotted(page, "x of body", [100, 130], 0.05);
  assert.equal(await page.locator(".plot", { hasText: "z of" }).count(), 0);
  const from = numbers(await drawn(page, "after"));
  await page.locator(".stage").press("ArrowRight");
  assertNear(
    numbers(await drawn(page, "after")),
    from.map((value, index) => value + (index % 3 ? 0 : 20)),
    0.11,
  );
});

inReport("pending", "dragging orbits, and the plots scrub", async (page) => {
  await choose(page, "lift::snapshot");
  const from = await slopes(page);
  await page
    .locator(".stage")
    .dragTo(page.locator(".stage"), { sourcePosition: { x: 50, y: 99 }, targetPosition: { x: 150, y: 99 } });
  const [x0, y0, , x1, y1] = numbers(await drawn(page, "after"));
  assert.ok(
    (Math.atan2(y0 - y1, x1 - x0) * 180) / Math.PI > from[1] + 5,
    "a turned arm is foreshortened, and so steeper",
  );
  await page
    .locator(".plot svg")
    .first()
    .click({ position: { x: 5, y: 40 } });
  assert.equal(await clock(page), "frame 0 · 0.000 s");
});

inReport("pending", "the keyboard alone does it all", async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("/", ..."lift", "Enter");
  await heading(page, "lift::snapshot");
  await press(",", ",", ".");
  assert.match(await clock(page), /^frame 29 /);
  await press("Space");
  await page.locator("output", { hasNotText: "frame 29 " }).waitFor();
  await press("w", "b");
  assert.match(await clock(page), /^frame 30 /);
  assert.equal(await page.locator(".stage .before").count(), 0);
  const from = await drawn(page, "after");
  await press("v", "ArrowLeft");
  assert.notEqual(await drawn(page, "after"), from);
  await press("0");
  assert.equal(await drawn(page, "after"), from);
  await press("j");
  await heading(page, "lift::finite");
  await page.reload();
  await heading(page, "lift::finite");
  await press("Escape");
  await page.locator(".tiles").waitFor();
});

inReport("pending", "the list holds only the rows in view, and reaches the last", async (page) => {
  await page.locator("#list").press("End");
  await heading(page, "many::n=600::finite");
  await page.locator(".row[aria-selected=true]", { hasText: "n=600" }).click();
  assert.ok((await page.locator(".row").count()) < 30);
});

for (const colorScheme of ["light", "dark"]) {
  const steps = async (page) => {
    const isLight = async () =>
      numbers(await page.locator("html").evaluate((root) => getComputedStyle(root).backgroundColor))[0] > 128;
    assert.equal(await isLight(), colorScheme === "light");
    await page.keyboard.press("t");
    assert.equal(await isLight(), colorScheme !== "light");
  };
  inReport("pending", `follows a ${colorScheme} system, and can be switched`, steps, { colorScheme });
}

inReport("small", "what is left out is said, in the overview and in the test", async (page) => {
  assert.match(await page.locator(".notice").textContent(), /left out of 5 tests/);
  await choose(page, "nudge::snapshot");
  assert.match(await page.locator(".notice").textContent(), /player was left out/);
  assert.equal(await page.locator(".diff").count(), 1);
});

inReport("cut", "a long run keeps the frames round its worst one, and says so", async (page) => {
  assert.match(await page.locator(".notice").textContent(), /only the frames round the worst one in 1 test/);
  await choose(page, "spike::matches");
  assert.match(await page.locator(".notice").textContent(), /only frames 2\d{3} to 2\d{3}, of frames 0 to 3600/);
  assert.equal(await clock(page), "frame 2400 · 40.000 s");
  await assertPlotted(page, "y of", [2, 1], 0.001);
});

inReport("ignored", "the page says that nothing ran", async (page) => {
  await heading(page, "Nothing ran, because every test was ignored");
});

inReport("reshaped", "an added bone does not hide the largest change", async (page) => {
  await heading(page, "2 snapshot changes");
  assert.equal(await page.locator("tbody tr").count(), 2);
  assert.match(await page.locator("tbody tr").first().textContent(), /grown\.yaml.*400 mm/);
});
