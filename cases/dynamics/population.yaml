about: Any chain of any material comes to rest, keeps its length and stays out of things, at any rate and through a hitch.
matrix:
  material:
    - { name: hair, hold: 4s }
    - { name: ear, hold: 4s }
    - { name: fur, hold: 4s }
    - { name: cloth, hold: 6s }
    - { name: foliage, hold: 6s }
    - { name: paper, hold: 6s }
  fps: [24, 60, 144]
  hitch: [0s, 100ms, 500ms]
rig:
  generate: chain
  count: 7
  seed: 1
  set:
    parts.chain.material: ${material.name}
schedule:
  fps: $fps
  events:
    - { at: 0.3s, hitch: $hitch }
    - { at: 1.5s, hold: "${material.hold}" }
expect:
  - energy_decay
  - bone_length: { max: 1e-9 }
  - no_interpenetration: { touches: true }
