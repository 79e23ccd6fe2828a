rig: walk_good.glb
marks: { stance: [0s, 1s] }
expect:
  - finite: { during: stanse }
