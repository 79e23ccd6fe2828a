about: In three-vrm-springbone 3.5.5 a chain at rest on a sphere falls past it in one 100 ms step, and stays there.
rig:
  bones:
    link: { chain: 5, at: [0, 0, 0], step: [10cm, 0, 0] }
  colliders:
    ball: { sphere: [15cm, -13cm, 0], radius: 8cm }
  springs:
    chain: { chain: "link*", stiffness: 1, drag: 0.4, gravity: 1, radius: 2cm, hits: ball }
schedule:
  fps: 60
  duration: 8s
  events:
    - { at: 4s, hitch: 100ms }
expect:
  - assert: { name: rests_on_top, that: "pos(link3).y > -13cm and pos(link3).x > 15cm", during: [3s, 4s] }
  - assert: { name: ends_beneath, that: "pos(link3).x < 15cm", during: [6s, 8s] }
  - recovers: { fails: true }
