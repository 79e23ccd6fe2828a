rig: walk_good.glb
matrix:
  a: { from: 1, to: 2000 }
  b: { from: 1, to: 2000 }
expect: [finite]
