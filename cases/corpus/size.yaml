about: Every file's meshes decode, which a limit in % needs.
matrix:
  file:
    glob: ${env.RIGPROBE_CORPUS}/gltf/**/*.{glb,gltf}
rig: $file
schedule: { clip: none }
expect:
  - matches: { within: 100% }
