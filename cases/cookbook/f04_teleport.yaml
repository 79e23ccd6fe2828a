about: A teleport must kick nothing.
matrix:
  twin:
    - { name: sound, engine: dynamics, fails: false }
    - { name: faulty, engine: springbone, fails: true }
rig: hair.rig.yaml
engine: ${twin.engine}
schedule:
  duration: 2s
  events:
    - { at: 1s, teleport: [0, 0, 5m] }
expect:
  - at_rest: { bones: "hair*", fails: "${twin.fails}" }
