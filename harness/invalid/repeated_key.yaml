rig: walk_good.glb
schedule:
  fps: 24
  fps: 60
expect: [finite]
