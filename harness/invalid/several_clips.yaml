rig:
  file: walk_good.glb
  clips: { still: {} }
expect: [finite]
