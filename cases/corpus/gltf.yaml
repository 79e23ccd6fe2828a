about: Every clip of every glTF file in the corpus plays. harness/three compares these runs with three.js.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
  clip: all
rig: $file
# No common key rate divides 47, so nearly every sample is between keys.
schedule: { clip: $clip, fps: 47 }
expect: [finite]
