rig: walk_good.glb
schedule:
  drive:
    hips.position.y: { 0s: 1m }
expect: [finite]
