about: Roll takes only the source's turn about Y, and a rotation constraint of weight 0.5 takes half of it.
rig: ${env.RIGPROBE_CORPUS}/vrm/constraint/cubes.gltf
schedule:
  drive:
    CubeA.turn.y: { 0s: 0, 1s: 80deg }
    CubeA.turn.x: { 1s: 0, 2s: 60deg }
expect:
  - matches:
      engine: keyframes
      schedule:
        drive:
          CubeB.turn.y: { 0s: 0, 1s: 80deg }
          CubeC.turn.y: { 0s: 0, 1s: 40deg }
      during: [0s, 1s]
      within: 1e-9m
  - matches: { name: roll_ignores_a_tilt, engine: keyframes, schedule: { drive: { CubeB.turn.y: { 0s: 0, 1s: 80deg } } }, bones: CubeB, within: 1e-9m }
