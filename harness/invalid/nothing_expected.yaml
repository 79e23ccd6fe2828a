rig: walk_good.glb
