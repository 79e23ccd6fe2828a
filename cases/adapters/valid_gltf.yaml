about: Every kind of rig that is written out for a child passes Khronos's validator without a warning.
requires: { env: RIGPROBE_NODE }
matrix:
  rig:
    - { name: inline, file: ../cookbook/arm.rig.yaml }
    - { name: springs, file: ../cookbook/hair.rig.yaml }
    - { name: generated, generate: chain, seed: 1 }
    - { name: constraints, file: three/turned_constraints.gltf, bones: { extra: {} } }
    - { name: clips, file: ../blender/scenes/walk_good.glb, bones: { extra: {} } }
rig: $rig
engine:
  command: ["${env.RIGPROBE_NODE}", ../../harness/js/validate.js]
schedule: { duration: 0.1s }
expect: [finite]
