rig: walk_good.glb
expect:
  - foot_silp
