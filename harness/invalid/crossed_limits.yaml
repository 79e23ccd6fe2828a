rig: walk_good.glb
expect:
  - foot_slip: { min: 2m, max: 1m, fails: true }
