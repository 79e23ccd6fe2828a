rig: walk_good.glb
expect:
  - matches: { schedule: { fsp: 60 } }
