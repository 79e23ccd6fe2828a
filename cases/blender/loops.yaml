about: A gap shows in the pose and a kink in the velocity, whatever rate the case plays at.
matrix:
  scene:
    - { name: good, gap: false, kink: false }
    - { name: seam, gap: true, kink: false }
    - { name: kink, gap: false, kink: true }
  fps: [24, 60, 144]
rig: scenes/loop_${scene.name}.glb
schedule: { fps: $fps, loop: 3 }
expect:
  - loop_seam: { fails: "${scene.gap}" }
  - loop_seam: { name: second_loop, during: [1s, 2s], fails: "${scene.gap}" }
  - loop_seam: { name: velocity, of: velocity, fails: "${scene.kink}" }
