about: After import a person must be of human size, and upright.
matrix:
  twin:
    - { name: sound, units: m, up: y, fails: false }
    - { name: wrong_units, units: cm, up: y, fails: true }
    - { name: wrong_axis, units: m, up: z, fails: true }
rig: { file: ../blender/scenes/walk_good.glb, units: "${twin.units}", up: "${twin.up}" }
schedule: { clip: none }
expect:
  - assert: { that: "size > 1.4m and size < 2.2m and angle(pos(head) - pos(hips), up) < 20deg", fails: "${twin.fails}" }
