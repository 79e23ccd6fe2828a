rig: walk_good.glb
expect:
  - foot_slip
  - foot_slip: { max: 1cm }
