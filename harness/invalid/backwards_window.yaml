rig: walk_good.glb
expect:
  - finite: { during: [2s, 1s] }
