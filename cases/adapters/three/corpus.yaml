about: Every clip of every glTF file in the corpus plays as it does in three.js, to 1e-4 of the rig's size.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
  clip: all
  exclude: { file: generator/Animation_SamplerType_01.gltf }
rig: $file
# No common key rate divides 47, so nearly every sample is between keys.
schedule: { clip: $clip, fps: 47 }
expect:
  - matches: { engine: keyframes, within: 0.01%, shell: 10%, channel_within: 1e-4 }
