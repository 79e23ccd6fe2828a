about: In this .blend only the goal is keyed, from 1.2 m up to 1.5 m up and 30 cm forward. Blender's IK moves the arm.
rig: reach.blend
expect:
  - follows: { bones: hand, path: goal, max: 1mm }
  - assert: { that: "dist(goal, vec(0, 1.5m, 30cm)) < 1um and t == 1s", during: 24f }
  - bone_length: { bones: [lower, hand] }
  - loop_seam: { fails: true }
