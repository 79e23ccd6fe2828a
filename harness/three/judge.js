// What the comparisons share. Each takes the path of the rigprobe binary as its argument.
import { execFileSync } from "node:child_process";
import { Quaternion, Vector3 } from "three";

export const rigprobe = (...words) =>
  execFileSync(process.argv[2], words, { encoding: "utf8", maxBuffer: 1 << 30 }).trim().split("\n");

// At the origin, and `reach` along each axis, so that rotation and scale count.
export function distance(rows, matrix, reach) {
  const column = (index) => new Vector3(...[0, 1, 2].map((row) => rows[4 * row + index] - matrix.elements[4 * index + row]));
  const points = [0, 1, 2].map((axis) => column(axis).multiplyScalar(reach).add(column(3)));
  return Math.max(column(3).length(), ...points.map((point) => point.length()));
}

// three.js plays rotation keys as they are stored; rigprobe normalizes them.
export function normalizeKeys(clip) {
  for (const { values } of clip.tracks.filter(({ name }) => name.endsWith(".quaternion"))) {
    for (let key = 0; key < values.length; key += 4) new Quaternion().fromArray(values, key).normalize().toArray(values, key);
  }
  return clip;
}

export function report(results, tolerance, subject) {
  results.sort((a, b) => b.worst - a.worst);
  const failed = results.filter(({ worst }) => !(worst <= tolerance));
  for (const { test, worst } of results.slice(0, failed.length + 6)) console.log(`${worst.toExponential(1)}  ${test}`);
  console.log(`${results.length} comparisons of ${subject}`);
  console.log(`${results.length - failed.length} passed, ${failed.length} failed`);
  process.exitCode = failed.length === 0 && results.length > 0 ? 0 : 1;
}
