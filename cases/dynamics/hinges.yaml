about: Any pushed hinge stops for good, and its path does not depend on the frame rate.
rig: { generate: hinge, count: 40, seed: 1 }
schedule:
  fps: 24
  duration: 30s
  events:
    - { at: 0.31s, impulse: { hinge: 9 } }
expect:
  - energy_decay: { max: 0 }
  - matches: { schedule: { fps: 144 }, within: 1e-9m }
  - stays_within: { region: { z: [~, 1e-12m] } }
