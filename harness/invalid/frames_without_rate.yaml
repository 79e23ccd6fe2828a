rig:
  bones: { ball: {} }
  clips:
    drop:
      ball.at.y: { 0f: 1m, 12f: 0 }
expect: [finite]
