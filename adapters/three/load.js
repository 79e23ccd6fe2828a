// Loads a glTF or BVH file with three.js's own loaders, under Node.
import fs from "node:fs";
import path from "node:path";
import draco from "draco3dgltf";
import { BufferAttribute, BufferGeometry, Group } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

globalThis.self = globalThis;
globalThis.ProgressEvent = class {};

const decoderModule = await draco.createDecoderModule();

// three's DRACOLoader needs web workers, so this hands it Google's decoder directly.
const dracoLoader = {
  preload() {},
  decodeDracoFile(bytes, done, ids, types) {
    const decoder = new decoderModule.Decoder();
    const mesh = new decoderModule.Mesh();
    decoder.DecodeArrayToMesh(new Int8Array(bytes), bytes.byteLength, mesh);
    const geometry = new BufferGeometry();
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const decoded = new decoderModule.DracoFloat32Array();
      decoder.GetAttributeFloatForAllPoints(mesh, attribute, decoded);
      const numbers = globalThis[types[name]].from({ length: decoded.size() }, (_, index) => decoded.GetValue(index));
      geometry.setAttribute(name, new BufferAttribute(numbers, attribute.num_components()));
    }
    done(geometry);
  },
};

export async function load(file, ...plugins) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(dracoLoader);
  loader.register(() => ({ name: "no textures", loadTexture: async () => null }));
  plugins.forEach((Plugin) => loader.register((parser) => new Plugin(parser)));
  loader.manager.setURLModifier((uri) => {
    if (uri.startsWith("data:")) return uri;
    return `data:application/octet-stream;base64,${fs.readFileSync(path.join(path.dirname(file), uri), "base64")}`;
  });
  return loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, "");
}

export const isBvh = (file) => file.toLowerCase().endsWith(".bvh");

// In the shape of a loaded glTF, with its joints. End sites have no names, and are left out of those.
export function loadBvh(file) {
  const { skeleton, clip } = new BVHLoader().parse(new TextDecoder().decode(fs.readFileSync(file)));
  const joints = skeleton.bones.filter(({ name }) => name !== "ENDSITE");
  // A track finds its bone by a path, in which a name such as `mixamorig:Hips` means something else.
  for (const track of clip.tracks) {
    const dot = track.name.lastIndexOf(".");
    track.name = joints.find(({ name }) => name === track.name.slice(0, dot)).uuid + track.name.slice(dot);
  }
  return { scene: new Group().add(skeleton.bones[0]), animations: [clip], userData: {}, joints };
}
