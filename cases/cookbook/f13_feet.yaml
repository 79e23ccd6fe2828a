about: A planted foot must not slide.
matrix:
  twin:
    - { name: sound, scene: walk_good, fails: false }
    - { name: faulty, scene: walk_sliding, fails: true }
rig: ../blender/scenes/${twin.scene}.glb
expect:
  - foot_slip: { fails: "${twin.fails}" }
