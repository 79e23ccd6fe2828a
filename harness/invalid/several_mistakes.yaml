rig: { file: walk_good.glb, unit: cm }
schedule: { fps: fast }
expect:
  - finit
  - foot_slip: { max: 2s }
