about: A ball at 5 m/s must not pass through hair between two frames.
matrix:
  twin:
    - { name: sound, engine: dynamics, fails: false }
    - { name: faulty, engine: springbone, fails: true }
rig: hair.rig.yaml
engine: ${twin.engine}
schedule:
  fps: 30
  duration: 1s
  drive:
    ball.at.x: 2.08m - 5m/s * t
expect:
  - no_interpenetration: { bones: "hair*", touches: true, fails: "${twin.fails}" }
