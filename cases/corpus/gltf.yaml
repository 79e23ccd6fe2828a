about: Every clip of every glTF file in the corpus plays.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
  clip: all
rig: $file
schedule: { clip: $clip }
expect: [finite]
