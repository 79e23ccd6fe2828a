// A rigprobe adapter for Spine runtimes. This file speaks the protocol, and runtime.js calls the runtime.
// An argument names another file to use in the place of runtime.js, such as one that calls your port.
import readline from "node:readline";
import { pathToFileURL } from "node:url";

const { Player, load } = await import(process.argv[2] ? pathToFileURL(process.argv[2]) : "./runtime.js");

// JSON.stringify drops the sign of a zero, and has no NaN or infinity.
const number = (value) => (Object.is(value, -0) ? "-0.0" : Number.isFinite(value) ? String(value) : `"${value}"`);
const line = (json) => `@rigprobe ${json}\n`;
const send = (message) => process.stdout.write(line(JSON.stringify(message)));

// 32-bit FNV-1a of the numbers' bytes, little end first.
function digest(numbers) {
  const bytes = new DataView(new ArrayBuffer(8 * numbers.length));
  numbers.forEach((value, index) => bytes.setFloat64(8 * index, value, true));
  return new Uint8Array(bytes.buffer).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

function placeOf(root) {
  const [scaleX, xy, xz, x, yx, scaleY, yz, y, zx, zy, , z] = root ?? [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
  if ([xy, xz, yx, yz, zx, zy, z].some((part) => part !== 0)) throw new Error("a skeleton can be moved and scaled in X and Y, but not turned or moved in Z");
  return { x, y, scaleX, scaleY };
}

function run({ rig, skin, channels, physics, steps }) {
  const data = load(rig);
  const player = new Player(data, skin);
  const lines = [JSON.stringify({ trace: 1, space: "2d", bones: data.bones.map(({ name }) => name), parents: data.bones.map(({ parent }) => parent?.index ?? null) })];
  for (const { time, dt, clips: [clip], root, reset, sample } of steps) {
    // A clip that has just started comes from -1, so that a key at 0 is passed.
    player.step({ clip: clip?.started ? { ...clip, previous: -1 } : clip, dt, place: placeOf(root), physics: physics ? (reset ? "reset" : "update") : "none" });
    if (!sample) continue;
    const world = player.world().map((bone) => (bone ? `[${bone.map(number)}]` : "null"));
    const digests = channels.map(({ name }) => [name, digest(player.vertices(name.replace(/\.vertices$/, "")))]);
    lines.push(`{"t":${time},"world":[${world}],"channels":${JSON.stringify(Object.fromEntries(digests))}}`);
  }
  process.stdout.write(lines.map(line).join(""));
  send({ end: true });
}

send({ protocol: 1, supports: ["clips", "skins", "root", "reset", "no_physics"] });
for await (const text of readline.createInterface({ input: process.stdin })) {
  const request = JSON.parse(text);
  try {
    if (request.list_clips) send({ clips: load(request.list_clips).animations.map(({ name, duration }) => ({ name, length: duration })) });
    else run(request);
  } catch (error) {
    send({ error: error.message });
  }
}
