about: Motion must not depend on the frame rate.
matrix:
  twin:
    - { name: sound, engine: dynamics, fails: false }
    - { name: faulty, engine: springbone, fails: true }
rig: hair.rig.yaml
engine: ${twin.engine}
schedule:
  fps: 30
  duration: 2s
  drive:
    head.at.x: 10cm * (1 - cos(2 * pi * t))
expect:
  - swings: { bones: "hair*", of: size, versus: { schedule: { fps: 144 }, within: 5% }, fails: "${twin.fails}" }
