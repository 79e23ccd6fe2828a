about: Undoing a scale on the whole rig must give the plain run.
matrix:
  twin:
    - { name: sound, engine: dynamics, fails: false }
    - { name: faulty, engine: springbone, fails: true }
rig: hair.rig.yaml
engine: ${twin.engine}
schedule:
  duration: 2s
  drive:
    head.at.x: 10cm * (1 - cos(2 * pi * t))
expect:
  - matches: { schedule: { root: { scale: 0.01 } }, space: root, within: 1mm, fails: "${twin.fails}" }
