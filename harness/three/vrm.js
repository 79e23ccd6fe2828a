// Compares runs of cases/vrm with three-vrm: node vrm.js PATH_TO_RIGPROBE
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as VRM from "@pixiv/three-vrm";
import { VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy, createVRMAnimationClip } from "@pixiv/three-vrm-animation";
import { AnimationMixer, LoopOnce, Matrix4 } from "three";
import { distance, normalizeKeys, report, rigprobe } from "./judge.js";
import { bonesOf, load } from "./load.js";

const TOLERANCE = 1e-6; // metres
const inCorpus = (file) => path.join(process.env.RIGPROBE_CORPUS, "vrm", file);
const inCases = (name) => path.join(import.meta.dirname, `../../cases/vrm/${name}.yaml`);
const matrixOf = (rows) => new Matrix4().set(...rows, 0, 0, 0, 1);

// `play` poses the scene for one sample of our trace.
function compare(test, gltf, traceArguments, play) {
  const samples = rigprobe("trace", ...traceArguments).slice(1).map((line) => JSON.parse(line));
  const bones = bonesOf(gltf);
  let worst = 0;
  samples.forEach((sample, index) => {
    play(sample, sample.t - (samples[index - 1]?.t ?? 0), bones);
    gltf.scene.updateMatrixWorld(true);
    const reach = (bone) => 0.03 / bone.matrixWorld.getMaxScaleOnAxis();
    worst = Math.max(worst, ...bones.map((bone, index) => distance(sample.world[index], bone.matrixWorld, reach(bone))));
  });
  return { test, worst };
}

async function springs(scene, file) {
  const gltf = await load(inCorpus(file), (parser) => new VRM.VRMSpringBoneLoaderPlugin(parser));
  const manager = gltf.userData.vrmSpringBoneManager;
  gltf.scene.updateMatrixWorld(true);
  // three-vrm measures each length anew from matrices that are out of date; the specification keeps it fixed.
  for (const joint of manager.joints) {
    joint._calcWorldSpaceBoneLength();
    joint._calcWorldSpaceBoneLength = () => {};
  }
  const still = bonesOf(gltf).findLastIndex((bone) => bone.parent === gltf.scene);
  const undoRest = bonesOf(gltf)[still].matrixWorld.clone().invert();
  return compare(`springs of ${file}`, gltf, [inCases("sway"), "--filter", `scene=${scene}`], ({ world }, dt) => {
    matrixOf(world[still]).multiply(undoRest).decompose(gltf.scene.position, gltf.scene.quaternion, gltf.scene.scale);
    gltf.scene.updateMatrixWorld(true);
    manager.update(dt);
  });
}

async function constraints(test, file, caseFile) {
  const gltf = await load(file, (parser) => new VRM.VRMNodeConstraintLoaderPlugin(parser));
  return compare(test, gltf, [caseFile], ({ world }, _, [source]) => {
    matrixOf(world[0]).decompose(source.position, source.quaternion, source.scale);
    gltf.scene.updateMatrixWorld(true);
    gltf.userData.vrmNodeConstraintManager.update();
  });
}

// The corpus has no aim constraint, and none on a turned node.
async function turnedConstraints() {
  const node = (name, rotation, constraint) => ({
    name,
    translation: rotation.slice(0, 3),
    rotation: rotation.map((part) => part / Math.hypot(...rotation)),
    extensions: constraint && { VRMC_node_constraint: { specVersion: "1.0", constraint } },
  });
  const nodes = [
    node("source", [1, 2, 3, 4]),
    { ...node("holder", [-2, 1, 0, 3]), children: [2, 3, 4] },
    node("aim", [0, 1, -1, 2], { aim: { source: 0, aimAxis: "NegativeZ", weight: 0.7 } }),
    node("roll", [3, 0, 1, 2], { roll: { source: 4, rollAxis: "X", weight: 0.6 } }),
    node("copy", [1, 1, 0, -3], { rotation: { source: 0 } }),
  ];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "constraints-"));
  const [file, caseFile] = ["rig.gltf", "case.yaml"].map((name) => path.join(folder, name));
  fs.writeFileSync(file, JSON.stringify({ asset: { version: "2.0" }, extensionsUsed: ["VRMC_node_constraint"], scenes: [{ nodes: [0, 1] }], nodes }));
  fs.writeFileSync(caseFile, "{rig: rig.gltf, schedule: {drive: {source.turn.x: {0s: 0, 1s: 100deg}, source.at.y: {0s: 2, 1s: -3}}}}");
  return constraints("constraints on turned nodes", file, caseFile).finally(() => fs.rmSync(folder, { recursive: true }));
}

async function clip() {
  const gltf = await load(inCorpus("Godette_vrm_v4.vrm"), (parser) => new VRM.VRMCoreLoaderPlugin(parser));
  const animation = await load(inCorpus("test.vrma"), (parser) => new VRMAnimationLoaderPlugin(parser));
  const avatar = gltf.userData.vrmCore;
  gltf.scene.add(Object.assign(new VRMLookAtQuaternionProxy(avatar.lookAt), { name: "gaze" }));
  const mixer = new AnimationMixer(gltf.scene);
  // The keys of this file are 1e-5 off unit length.
  const retargeted = normalizeKeys(createVRMAnimationClip(animation.userData.vrmAnimations[0], avatar));
  const action = mixer.clipAction(retargeted).setLoop(LoopOnce).play();
  return compare("test.vrma on Godette", gltf, [inCases("clip")], ({ t }) => {
    action.time = t;
    mixer.update(0);
    avatar.humanoid.update();
  });
}

const results = [
  await springs("sphere", "springbone/sphere-collider.gltf"),
  await springs("plane", "springbone/plane-collider.gltf"),
  await springs("godette", "Godette_vrm_v4.vrm"),
  await constraints("constraints of cubes.gltf", inCorpus("constraint/cubes.gltf"), inCases("constraints")),
  await turnedConstraints(),
  await clip(),
];
report(results, TOLERANCE, "VRM runs against three-vrm");
