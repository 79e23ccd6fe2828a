// A rigprobe adapter for three.js, with three-vrm for spring bones, node constraints and .vrma clips.
// Its options are listed in rigprobe's docs/engines.md.
import readline from "node:readline";
import { VRMCoreLoaderPlugin, VRMNodeConstraintLoaderPlugin, VRMSpringBoneLoaderPlugin } from "@pixiv/three-vrm";
import { VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy, createVRMAnimationClip } from "@pixiv/three-vrm-animation";
import { AnimationClip, AnimationMixer, Box3, LoopOnce, Matrix4, PropertyBinding, Quaternion, Vector3 } from "three";
import { isBvh, load, loadBvh } from "./load.js";

// JSON has no NaN or infinity, so those go as words.
const asWord = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);
const send = (message) => console.log(`@rigprobe ${JSON.stringify(message, asWord)}`);

function normalizeKeys(clip) {
  for (const track of clip.tracks.filter(({ name, values, times }) => name.endsWith(".quaternion") && values.length === 4 * times.length)) {
    track.values = Float64Array.from(track.values);
    for (let key = 0; key < track.values.length; key += 4) new Quaternion().fromArray(track.values, key).normalize().toArray(track.values, key);
  }
}

async function humanoidClip(gltf, file) {
  const [animation] = (await load(file, VRMAnimationLoaderPlugin)).userData.vrmAnimations;
  gltf.scene.add(Object.assign(new VRMLookAtQuaternionProxy(gltf.userData.vrmCore.lookAt), { name: "gaze" }));
  return createVRMAnimationClip(animation, gltf.userData.vrmCore);
}

// The longest side of the box round the bones and the posed vertices.
function sizeOf(scene, bones) {
  const box = new Box3().setFromObject(scene, true);
  bones.forEach((bone) => box.expandByPoint(bone.getWorldPosition(new Vector3())));
  return Math.max(...box.getSize(new Vector3()).toArray());
}

// Tracks that hold the rest pose, for everything that any clip keys.
function restTracks(scene, animations) {
  const byName = new Map(animations.flatMap(({ tracks }) => tracks.map((track) => [track.name, track])));
  return [...byName.values()].map(({ name, constructor: Track }) => {
    const rest = [];
    PropertyBinding.create(scene, name).getValue(rest, 0);
    return new Track(name, [0], rest);
  });
}

// Returns a function that lays each of a step's clips over the rest pose and those before it.
function clipPlayer(scene, animations) {
  const mixer = new AnimationMixer(scene);
  const copies = new Map();
  let rest;
  // A mixer has one action for a clip, so each place in a mix needs a copy of its own. It blends the rest pose in last,
  // so each copy keys everything, and turns are blended in the order given.
  const copyFor = (place, index) => {
    const key = `${place} ${index}`;
    if (!copies.has(key)) {
      rest ??= restTracks(scene, animations);
      const { duration, tracks } = animations[index] ?? { duration: 0, tracks: [] };
      const unkeyed = rest.filter(({ name }) => tracks.every((track) => track.name !== name));
      copies.set(key, new AnimationClip(key, duration, [...tracks, ...unkeyed]));
    }
    return copies.get(key);
  };
  return (clips) => {
    mixer.stopAllAction();
    const isMix = clips.length > 1;
    const layers = isMix ? [{ index: null, time: 0, weight: 1 }, ...clips] : clips;
    layers.forEach(({ index, time, weight }, place) => {
      const action = mixer.clipAction(isMix ? copyFor(place, index) : animations[index]).setLoop(LoopOnce).play();
      action.setEffectiveWeight(layers.slice(place + 1).reduce((share, later) => share * (1 - later.weight), weight));
      action.time = time;
    });
    mixer.update(0);
  };
}

// Returns a function that takes the drive off again.
function applyDrive(bone, { shift, at, turn, scale }) {
  const before = [bone.position.clone(), bone.quaternion.clone(), bone.scale.clone()];
  bone.position.fromArray(bone.position.toArray().map((own, axis) => at[axis] ?? own + shift[axis]));
  bone.scale.fromArray(bone.scale.toArray().map((own, axis) => scale[axis] ?? own));
  if (turn) bone.quaternion.fromArray(turn);
  return () => [bone.position, bone.quaternion, bone.scale].forEach((part, index) => part.copy(before[index]));
}

// rigprobe describes the bones of a glTF file. Of any other it asks for the clips, and the answer names the bones.
async function listClips(file) {
  if (!isBvh(file)) return send({ error: "this adapter reads only glTF and BVH" });
  const [{ duration, tracks: [{ times }] }] = loadBvh(file).animations;
  send({ clips: [{ name: "clip0", length: duration, rate: times.length > 1 ? Math.round(1000 / times[1]) / 1000 : null }] });
}

async function run({ rig, options, bones: rigBones, channels, physics, steps }) {
  const plugins = [VRMSpringBoneLoaderPlugin, VRMNodeConstraintLoaderPlugin, ...(options.vrma ? [VRMCoreLoaderPlugin] : [])];
  const gltf = isBvh(rig) ? loadBvh(rig) : await load(rig, ...plugins);
  const { scene, userData: { vrmSpringBoneManager: springs, vrmNodeConstraintManager: constraints, vrmCore: avatar } } = gltf;
  const byNode = new Map();
  scene.traverse((object) => byNode.set(gltf.parser?.associations.get(object)?.nodes, object));
  // A clip or a skin may need nodes from outside the default scene.
  for (const { node, parent } of gltf.parser ? rigBones.filter(({ node }) => !byNode.has(node)) : []) {
    byNode.set(node, await gltf.parser.getDependency("node", node));
    if (parent === null) scene.add(byNode.get(node));
  }
  const bones = gltf.joints ?? rigBones.map(({ node }) => byNode.get(node));
  const meshesOf = (bone) => [bone, ...bone.children.filter((child) => !bones.includes(child))].filter((part) => part.morphTargetInfluences);
  const animations = options.vrma ? [await humanoidClip(gltf, options.vrma)] : gltf.animations;
  if (options.normalize_keys) animations.forEach(normalizeKeys);
  const playClips = clipPlayer(scene, animations);
  scene.matrixAutoUpdate = false;
  scene.updateMatrixWorld(true);
  const size = options.report_size ? { size: sizeOf(scene, bones) } : {};
  for (const joint of options.fixed_lengths ? springs.joints : []) {
    joint._calcWorldSpaceBoneLength();
    joint._calcWorldSpaceBoneLength = () => {};
  }

  const parents = gltf.joints?.map(({ parent }) => (bones.includes(parent) ? bones.indexOf(parent) : null));
  send({ trace: 1, space: "3d", bones: (gltf.joints ?? rigBones).map(({ name }) => name), parents });
  for (const step of steps) {
    playClips(options.vrma ? [{ index: 0, time: step.time, weight: 1 }] : step.clips);
    avatar?.humanoid.update();
    const undo = step.drives.map((drive) => applyDrive(bones[drive.bone], drive));
    for (const [index, weight] of step.channels) {
      meshesOf(bones[channels[index].bone]).forEach((mesh) => (mesh.morphTargetInfluences[channels[index].target] = weight));
    }
    scene.matrix.copy(step.root ? new Matrix4().set(...step.root, 0, 0, 0, 1) : new Matrix4());
    // three-vrm's results depend on whether the host does this before it updates the springs.
    if (options.refresh !== false || step.reset) scene.updateMatrixWorld(true);
    constraints?.update();
    if (physics && step.reset) springs?.reset();
    else if (physics) springs?.update(step.dt);
    scene.updateMatrixWorld(true);
    if (step.sample) {
      const world = bones.map((bone) => bone.matrixWorld.clone().transpose().elements.slice(0, 12));
      const weights = channels.map(({ name, bone, target }) => [name, meshesOf(bones[bone])[0].morphTargetInfluences[target]]);
      send({ t: step.time, world, channels: { ...Object.fromEntries(weights), ...size } });
    }
    undo.forEach((takeOff) => takeOff());
  }
  send({ end: true });
}

send({ protocol: 1, supports: ["clips", "mix", "root", "drives", "reset", "no_physics"] });
for await (const line of readline.createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  await (request.list_clips ? listClips(request.list_clips) : run(request)).catch((error) => send({ error: error.stack }));
}
