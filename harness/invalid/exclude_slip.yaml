rig: walk_good.glb
matrix:
  fps: [24, 60]
  exclude: [{ fps: 30 }]
schedule: { fps: $fps }
expect: [finite]
