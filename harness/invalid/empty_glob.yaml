matrix:
  file: { glob: "*.gltf" }
rig: $file
expect: [finite]
