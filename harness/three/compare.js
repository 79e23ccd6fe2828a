// Compares every run of cases/corpus/gltf.yaml with three.js: node compare.js PATH_TO_RIGPROBE
import path from "node:path";
import { AnimationMixer, Box3, LoopOnce, Vector3 } from "three";
import { distance, normalizeKeys, report, rigprobe } from "./judge.js";
import { bonesOf, load } from "./load.js";

const TOLERANCE = 1e-4; // of the rig's size, and for morph weights
const CASE = path.join(import.meta.dirname, "../../cases/corpus/gltf.yaml");
const SIZE_CASE = path.join(import.meta.dirname, "../../cases/corpus/size.yaml");

// This file's rotation keys are bytes, up to 0.2% off unit length. three.js plays them as they are, which shears
// the node; rigprobe normalizes them. With its keys normalized, three.js has to agree.
const KEYS_OFF_UNIT_LENGTH = "generator/Animation_SamplerType_01.gltf";

const loadFromCorpus = (file) => load(path.join(process.env.RIGPROBE_CORPUS, "gltf", file));

// The longest side of the box round the nodes and the posed vertices.
function sizeOf(scene) {
  scene.updateMatrixWorld(true);
  const box = new Box3().setFromObject(scene, true);
  scene.traverse((node) => node !== scene && box.expandByPoint(node.getWorldPosition(new Vector3())));
  return Math.max(...box.getSize(new Vector3()).toArray());
}

function weightsOf(bone, bones) {
  const parts = [bone, ...bone.children.filter((child) => !bones.includes(child))];
  return parts.find((part) => part.morphTargetInfluences)?.morphTargetInfluences ?? [];
}

// The size needs every vertex decoded, morphed and skinned. A limit of 100% reports it as `max`.
async function compareSize({ name, max }) {
  const [, file] = name.match(/file=(.*)::/);
  return { test: name, file, worst: Math.abs(max / sizeOf((await loadFromCorpus(file)).scene) - 1) };
}

async function compare(test) {
  const [, file, clipName] = test.match(/file=(.*)::clip=(.*)::finite$/);
  const [header, ...samples] = rigprobe("trace", CASE, "--filter", test).map((line) => JSON.parse(line));
  const gltf = await loadFromCorpus(file);
  const [bones, size] = [bonesOf(gltf), sizeOf(gltf.scene)];
  if (bones.length !== header.bones.length) throw new Error(`${test}: three.js has ${bones.length} nodes`);
  const reaches = bones.map((bone) => (0.1 * size) / bone.matrixWorld.getMaxScaleOnAxis());
  const clip = gltf.animations.find((_, index) => (gltf.parser.json.animations[index].name || `clip${index}`) === clipName);
  if (!clip && gltf.animations.length > 0) throw new Error(`${test}: three.js has no such clip`);
  const lastFrame = Math.floor((clip?.duration ?? 0) * 47 + 1e-4);
  if (samples.length !== lastFrame + 1) throw new Error(`${test}: three.js has ${lastFrame + 1} frames`);
  if (file === KEYS_OFF_UNIT_LENGTH) normalizeKeys(clip);
  const mixer = new AnimationMixer(gltf.scene);
  const action = clip && mixer.clipAction(clip).setLoop(LoopOnce).play();
  let worst = 0;
  for (const { t, world, channels = {} } of samples) {
    if (action) action.time = t;
    mixer.update(0);
    gltf.scene.updateMatrixWorld(true);
    const [ours, theirs] = [Object.values(channels), bones.flatMap((bone) => weightsOf(bone, bones))];
    if (ours.length !== theirs.length) throw new Error(`${test}: three.js has ${theirs.length} morph weights`);
    const poses = bones.map((bone, index) => distance(world[index], bone.matrixWorld, reaches[index]) / size);
    worst = Math.max(worst, ...poses, ...ours.map((weight, index) => Math.abs(weight - theirs[index])));
  }
  return { test, file, worst };
}

const results = [];
for (const test of rigprobe("list", CASE)) results.push(await compare(test));
for (const line of rigprobe("run", SIZE_CASE, "--format", "json")) results.push(await compareSize(JSON.parse(line)));
report(results, TOLERANCE, `${new Set(results.map(({ file }) => file)).size} files against three.js`);
