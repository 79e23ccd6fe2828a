rig: walk_good.glb
expect:
  - loop_seam: { of: velocty }
