rig:
  bones:
    tail: { chain: 3, step: [10cm, 0, 0] }
    door: { tip: [1m, 0, 0] }
  parts:
    door: { hinge: door, axis: y, material: wood, limits: [0rad, 2.75rad] }
engine: keyframes
schedule:
  events:
    - { at: 0s, impulse: { door: 1 } }
  duration: 1s
expect: [finite]
