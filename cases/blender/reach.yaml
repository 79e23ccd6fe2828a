about: Stretchy IK lengthens the arm; the free IK control is no false alarm.
matrix:
  scene:
    - { name: good, fails: false }
    - { name: stretch, fails: true }
rig: scenes/reach_${scene.name}.glb
expect:
  - bone_length: { fails: "${scene.fails}" }
