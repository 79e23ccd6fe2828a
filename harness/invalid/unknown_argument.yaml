rig: walk_good.glb
expect:
  - foot_slip: { bone: foot.L, max: 1mm }
