about: Every file's meshes decode, which a limit in % needs. harness/three compares the sizes with three.js.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
rig: $file
schedule: { clip: none }
expect:
  - matches: { within: 100% }
