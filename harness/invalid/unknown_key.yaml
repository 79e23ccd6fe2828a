rig: walk_good.glb
shedule: { fps: 24 }
expect: [finite]
