about: Roll, aim and rotation constraints agree with three-vrm, also on turned nodes and once written out again.
matrix:
  rig:
    - { name: cubes, file: "${env.RIGPROBE_CORPUS}/vrm/constraint/cubes.gltf" }
    - { name: turned, file: turned_constraints.gltf }
    - { name: rewritten, file: turned_constraints.gltf, bones: { extra: {} } }
rig: $rig
schedule:
  drive:
    CubeA.turn.x: { 0s: 0, 1s: 100deg }
    CubeA.turn.y: { 0s: 0, 1s: 50deg }
    CubeA.at.y: { 0s: 2m, 1s: -3m }
expect:
  - matches: { engine: springbone, within: 1um }
