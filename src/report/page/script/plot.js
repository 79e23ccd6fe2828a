// A value over the player's frames, with its limits, the worst frame and a cursor that can be dragged.

import { html, pointerIn, polyline, svg } from "./dom.js";
import { roundStep, rounded, unitFor } from "./words.js";

const [PLOT_WIDTH, LEFT, RIGHT, TOP, BELOW] = [400, 50, 8, 8, 18];

/** Round numbers between `least` and `most`, about `count` of them. */
function ticks(least, most, count, smallest = 0) {
  const step = Math.max(smallest, roundStep(((most - least) / count) * 1.5));
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

function rangeOf(values, smallest) {
  const finite = values.filter(Number.isFinite);
  const [least, most] = [Math.min, Math.max].map((pick) => finite.reduce((a, b) => pick(a, b), finite[0] ?? 0));
  const margin = Math.max((most - least) * 0.08, smallest, Math.abs(most) * 1e-9) || 1;
  return [least - margin, most + margin];
}

/** A plot has a `title`, a `unit`, `limits`, and values for `after` and perhaps `before`: one for each sample. */
export function makePlot(plot, motion, seek, height) {
  const { times, frames, worst } = motion;
  const sides = ["before", "after"].filter((side) => plot[side]);
  const [least, most] = rangeOf([...sides.flatMap((side) => plot[side]), ...plot.limits], plot.resolution ?? 0);
  const [factor, unit] = unitFor(plot.unit, Math.max(-least, most));
  const [span, floor, end] = [times.at(-1) - times[0] || 1, height - BELOW, PLOT_WIDTH - RIGHT];
  const x = (sample) => LEFT + ((times[sample] - times[0]) / span) * (end - LEFT);
  const y = (value) => floor - (((value ?? NaN) - least) / (most - least)) * (floor - TOP);
  const level = (value) => `M${LEFT} ${y(value)}H${end}`;
  const upright = (sample) => `M${x(sample)} ${TOP}V${floor}`;

  const levels = ticks(least, most, height / 28);
  const numbered = ticks(frames[0], frames.at(-1), 7, 1).map((frame) => frames.findIndex((own) => own >= frame));
  const points = (side) => plot[side].map((value, sample) => [x(sample), y(value)]);
  const line = (side) => polyline(points(side).filter(([, at]) => !plot.is_sparse || Number.isFinite(at)));
  const lines = sides.map((side) => svg("path", { class: `line ${side}`, d: line(side) }));
  const cursor = svg("path", { class: "cursor" });
  const scrub = (event) => {
    if (event.type === "pointerdown") drawing.setPointerCapture(event.pointerId);
    if (event.buttons)
      seek(motion.sampleNear(times[0] + ((pointerIn(drawing, event)[0] - LEFT) / (end - LEFT)) * span));
  };
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${PLOT_WIDTH} ${height}`,
      role: "img",
      "aria-label": plot.title,
      pointerdown: scrub,
      pointermove: scrub,
    },
    svg("path", { class: "grid", d: `${levels.map(level).join("")}M${LEFT} ${TOP}V${floor}H${end}` }),
    levels.map((value) =>
      svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, rounded(value * factor, 6)),
    ),
    numbered.map((sample) =>
      svg("text", { x: x(sample), y: height - 4, "text-anchor": "middle" }, String(frames[sample])),
    ),
    svg("text", { x: 0, y: height - 4 }, "frame"),
    worst.sample !== null && svg("path", { class: "worst", d: upright(worst.sample) }),
    plot.limits.map((limit) => [
      svg("path", { class: "limit", d: level(limit) }),
      svg(
        "text",
        { class: "limit", x: end, y: y(limit) - 4, "text-anchor": "end" },
        `limit ${rounded(limit * factor)}`,
      ),
    ]),
    lines,
    cursor,
  );
  const reading = html("span");
  return {
    element: html("figure", { class: "plot" }, html("figcaption", {}, plot.title, reading), drawing),
    show({ sample, shows }) {
      cursor.setAttribute("d", upright(sample));
      if (plot.before)
        sides.forEach((side, index) => lines[index].setAttribute("visibility", shows[side] ? "visible" : "hidden"));
      const values = sides.map((side) => plot[side][sample]).filter(Number.isFinite);
      reading.textContent = ` ${values.map((value) => rounded(value * factor)).join(" → ") || "–"} ${unit}`;
    },
  };
}

/** Where a bone is along each axis, before and after, at true size. */
export function bonePlots(motion, bone) {
  const earlier = motion.before ? motion.counterpart("before", bone) : -1;
  const [after, before] = [motion.path("after", bone), earlier < 0 ? null : motion.path("before", earlier)];
  return [...(motion.is_flat ? "xy" : "xyz")].map((letter, axis) => ({
    title: `${letter} of ${motion.names[bone]}`,
    unit: motion.unit,
    limits: [],
    // So that the rounding of a still bone is not drawn as motion.
    resolution: 20 * motion.step,
    after: after.map((point) => point[axis]),
    before: before?.map((point) => point[axis]),
  }));
}
