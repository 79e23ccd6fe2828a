about: Held out sideways, a spring bone sags until its stiffness and gravity balance, at atan(gravity / stiffness).
matrix:
  fps: [30, 144]
  k:
    - { name: 1, x: 70.7107mm }
    - { name: 3, x: 94.8683mm }
rig:
  bones:
    head: { tip: [10cm, 0, 0] }
    end: { parent: head, at: [10cm, 0, 0] }
  springs:
    hair: { chain: head, gravity: 1 }
  set:
    springs.*.stiffness: ${k.name}
schedule:
  fps: $fps
  duration: 6s
  events:
    - { at: 5s, reset: true }
expect:
  - stays_within: { bones: end, region: { x: ["${k.x}", ~] }, during: [4s, 4.9s], min: -1um, max: 1um }
  - stays_within: { name: reset_straightens_it, bones: end, region: { x: [10cm, ~] }, during: 5s, min: -1e-12m }
  - energy_decay: { during: [0s, 4.9s] }
