rig: walk_good.glb
schedule: { dt: 0 }
expect: [finite]
