about: A rig's size needs every vertex decoded, morphed and skinned, and three.js finds the same.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
rig: $file
engine:
  options: { report_size: true }
schedule: { clip: none }
expect:
  - assert: { that: "abs(channel(size) / (size / m) - 1) < 1e-4" }
