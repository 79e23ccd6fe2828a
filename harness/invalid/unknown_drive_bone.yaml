rig: walk_good.glb
schedule:
  drive:
    hip.at.y: { 0s: 1m }
expect: [finite]
