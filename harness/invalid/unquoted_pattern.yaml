rig: walk_good.glb
expect:
  - foot_slip:
      bones: *foot*
