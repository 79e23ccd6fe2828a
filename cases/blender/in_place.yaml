about: The good walk, carried backwards as fast as it advances, is sound only on a moving ground.
rig: scenes/walk_good.glb
matrix:
  fps: [24, 60, 144]
schedule:
  fps: $fps
  drive:
    root.at.z: { 0s: 0, 10s: -7.2m }
expect:
  - foot_slip: { name: auto, velocity: auto }
  - foot_slip: { name: given, velocity: [0, 0, -0.72m/s] }
  - foot_slip: { name: wrong_speed, velocity: [0, 0, -0.7m/s], fails: true }
  - foot_slip: { name: still_ground, fails: true }
