rig: walk_good.glb
matrix:
  fps: [24, 60]
expect: [finite]
