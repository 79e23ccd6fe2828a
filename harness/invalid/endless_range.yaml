rig: walk_good.glb
matrix:
  n: { from: 1, to: 2, step: 0 }
expect: [finite]
