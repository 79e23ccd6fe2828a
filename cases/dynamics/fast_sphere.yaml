about: A sphere at 5 m/s knocks the chain aside at 30 fps, whenever in a frame it arrives. A rigid chain is passed through.
matrix:
  material: [hair, cloth, metal]
  radius: [1cm, 5cm]
  start: { from: 1.0, to: 1.16, step: 0.02 }
rig:
  bones:
    link: { chain: 6, at: [0, 1, 0], step: [0, -8cm, 0], tip: [0, -8cm, 0] }
    ball: { at: [0, 70cm, 0] }
  colliders:
    ball: { sphere: [0, 0, 0], radius: $radius, bone: ball }
  parts:
    chain: { chain: "link*", material: $material, radius: 5mm, hits: ball }
schedule:
  fps: 30
  drive:
    ball.at.x: { 0s: 0, 1s: 5m }
    link1.at.x: { 0s: $start }
expect:
  - no_interpenetration: { touches: true }
  - swings: { name: knocked_aside, of: size, min: 10cm }
  - no_interpenetration: { name: better_than_rigid, versus: { rig: { preset: none }, max_decrease: -1.4cm } }
