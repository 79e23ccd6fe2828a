about: Carried at a steady speed, hair must not shiver because frames are uneven.
matrix:
  twin:
    - { name: sound, engine: dynamics, fails: false }
    - { name: faulty, engine: springbone, fails: true }
rig: hair.rig.yaml
engine: ${twin.engine}
schedule:
  duration: 8s
  pace: { jitter: 30%, seed: 1 }
  drive:
    root.at.z: 1m/s * t
expect:
  - at_rest: { bones: "hair*", during: [7s, 8s], fails: "${twin.fails}" }
