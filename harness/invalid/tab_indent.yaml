rig: walk_good.glb
schedule:
	fps: 24
expect: [finite]
