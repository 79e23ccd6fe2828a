rig: walk_good.glb
expect:
  - snapshot: { within: 0 }
