about: Blender imports and plays the sliding walk as rigprobe does, and slides as far.
rig: ../../blender/scenes/walk_sliding.glb
expect:
  - foot_slip: { min: 89.9mm, max: 90.1mm }
  - matches: { engine: keyframes, bones: "!Body", within: 0.1mm }
