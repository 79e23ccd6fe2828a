about: A spring that rings for ever is found beside a larger swing, on a fast carrier, and across a teleport.
rig:
  bones: { body: {} }
  parts:
    calm: { mass: body, material: { f: 2Hz, zeta: 0.7 } }
    ringing: { mass: body, material: { f: 2Hz, zeta: 0 } }
schedule:
  drive:
    root.at.x: { interpolation: smooth, 0s: 0, 16s: 60m }
  events:
    - { at: 16s, hold: 4s }
    - { at: 16s, impulse: { calm: [0, 0.4, 0], ringing: [0, 0.1, 0] } }
    - { at: 17s, teleport: [10m, 0, 0] }
expect:
  - settle: { name: calm_settles, part: calm, max: 1s }
  - settle: { bones: [calm, ringing], fails: true }
  - energy_decay: { part: ringing, from: poses, fails: true }
