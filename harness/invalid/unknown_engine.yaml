rig: walk_good.glb
engine: keyframe
expect: [finite]
