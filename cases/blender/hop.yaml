about: A hop on the spot and a foot held in the air are not slides.
rig: scenes/balance_one_foot.glb
matrix:
  fps: [24, 60, 144]
schedule: { fps: $fps }
expect: [foot_slip]
