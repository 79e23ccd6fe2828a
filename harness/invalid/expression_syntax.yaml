rig: { bones: { ball: {} } }
schedule: { duration: 1s }
expect:
  - assert: pos(ball).y < < 1m
