rig: walk_good.glb
schedule:
  root: { turn: [0, 90, 0] }
expect: [finite]
