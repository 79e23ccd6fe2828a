rig: walk_good.glb
matrix:
  fps: [24, 60]
# schedule: { fps: $fps }
expect: [finite]
