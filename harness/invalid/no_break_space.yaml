rig: walk_good.glb
about: pasted
expect: [finite]
