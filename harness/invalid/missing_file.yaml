rig: walk_god.glb
expect: [finite]
