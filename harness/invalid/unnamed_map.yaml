rig: walk_good.glb
matrix:
  pace: [{ fps: 24 }]
schedule: $pace
expect: [finite]
