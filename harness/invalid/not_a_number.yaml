rig: walk_good.glb
schedule: { fps: .nan }
expect: [finite]
