rig: walk_good.glb
schedule: { fps: 24, dt: 10ms }
expect: [finite]
