rig: walk_good.glb
schedule: { duration: 1e9s }
expect: [finite]
