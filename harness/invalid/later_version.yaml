version: 2
rig: walk_good.glb
expect: [finite]
