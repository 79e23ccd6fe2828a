rig: walk_good.glb
schedule:
  duration: 1,5s
expect: [finite]
