about: With no contacts given, the good walk passes and each faulty one is caught, at any rate, scale and place.
matrix:
  scene:
    - { name: good, fails: false }
    - { name: eased_root, fails: true }
    - { name: eased_feet, fails: true }
    - { name: sliding, fails: true }
  fps: [24, 30, 60, 144]
  place:
    - { name: origin, root: {} }
    - { name: tiny, root: { scale: 0.01 } }
    - { name: far, root: { at: [10km, 3m, 0], turn: [0, 30deg, 0] } }
rig: scenes/walk_${scene.name}.glb
schedule:
  fps: $fps
  root: ${place.root}
expect:
  - foot_slip: { max: 0.05%, fails: "${scene.fails}" }
  - foot_slip: { name: ankles, bones: "foot.?", max: 0.05%, fails: "${scene.fails}" }
  # These walks travel, so `auto` must not explain a steady slide away as a treadmill.
  - foot_slip: { name: auto, velocity: auto, max: 0.05%, fails: "${scene.fails}" }
  - foot_slip: { name: auto_in_window, velocity: auto, during: [0s, 0.8s], max: 0.05%, fails: "${scene.fails}" }
