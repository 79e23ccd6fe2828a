about: A scaled, mirrored or distant rig moves as the plain one does, and gets over a hitch.
matrix:
  place:
    - { name: tiny, scale: 0.004 }
    - { name: huge, scale: 100 }
    - { name: mirrored, scale: [-1, 1, 1] }
    - { name: far, at: [10km, 0, 0] }
rig:
  bones:
    body: { at: [0, 1, 0] }
    scarf: { parent: body, chain: 5, step: [2cm, -8cm, 0] }
  parts:
    scarf: { chain: "scarf*", material: cloth }
    coat: { mass: body, material: fur }
schedule:
  duration: 5s
  drive:
    root.at.x: { interpolation: smooth, 0s: 0, 1s: 50cm }
    root.turn.y: { interpolation: smooth, 0.3s: 0, 1s: 90deg }
  events:
    - { at: 0.2s, hitch: 500ms }
expect:
  - matches: { schedule: { root: $place }, space: root, within: 1um }
  - recovers: { min: 0.5s, max: 3s }
