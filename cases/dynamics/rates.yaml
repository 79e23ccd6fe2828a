about: A swaying chain swings as far at any frame rate as it does at 240 fps.
matrix:
  material: [hair, ear, fur, cloth, foliage, paper, metal]
  fps: [24, 30, 50, 60, 144]
rig:
  bones:
    anchor: { at: [0, 1, 0] }
    link: { parent: anchor, chain: 4, at: [0, 0, 0], step: [0, -10cm, 0], tip: [0, -10cm, 0] }
  parts:
    chain: { chain: "link*", material: $material }
schedule:
  fps: $fps
  drive:
    anchor.at.x: { interpolation: smooth, 0.5s: 0, 1s: 20cm, 1.5s: 0, 2s: 20cm, 2.5s: 0, 3s: 0 }
expect:
  - swings: { of: size, min: 2mm, versus: { schedule: { fps: 240 }, within: 5% } }
