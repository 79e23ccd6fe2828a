rig: { bones: { ball: {} } }
schedule: { duration: 1s }
expect:
  - assert: sped(ball) < 1m/s
