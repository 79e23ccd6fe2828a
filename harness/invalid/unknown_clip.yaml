rig: walk_good.glb
schedule: { clip: Scnee }
expect: [finite]
