rig: walk_good.glb
matrix:
  fps: [24, sixty]
schedule: { fps: $fps }
expect: [finite]
