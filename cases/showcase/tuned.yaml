about: Nothing moves unless something moved it, nothing passes through a body, and everything comes to rest.
matrix:
  solver:
    - { name: film, substeps: 8 }
    - { name: own_substeps, substeps: ~ }
schedule: $solver
expect:
  - energy_decay
  - onset: { part: tail, cause: [retreat, refusal], max: 6f }
  - no_interpenetration: { touches: true }
  - no_interpenetration: { name: belly_above_floor, bones: [back, chest, rump], radius: 13cm, against: floor, min: 0 }
  - no_interpenetration: { name: legs_above_floor, part: "leg.*", against: floor, min: 0 }
  - foot_slip: { bones: "paw.*", per: frame, max: 2.1mm }
  - below: { name: head_below_back, bone: head, other: back, during: approach }
  - below: { name: head_up_before, bone: head, other: back, during: [0s, 4s], fails: true }
  - stance: { hip: upper.FL, foot: paw.FL, during: [[0s, 1s], [18s, 24s]] }
  - stance: { name: no_stance_in_mid_walk, hip: upper.FL, foot: paw.FL, during: approach, fails: true }
  - facing: { name: back_turned, bone: dog, towards_x: -1, during: [7s, 24s] }
  - facing: { name: not_yet_turned, bone: dog, towards_x: -1, during: [0s, 5s], fails: true }
  - bone_length: { name: neck_length, bones: head, max: 1e-9 }
  - bone_length: { bones: ["tail*", "scarf*", "stem*", "ear*", "lower.*", "paw.*"], max: 1e-9 }
  - at_rest
  - settle: { name: tail_settles, part: tail, during: [17s, 24s], max: 1.2s }
  - settle: { name: shrub_settles, part: shrub, during: [3.5s, 13s], max: 2.5s }
  - event: { name: door_knocks, of: door.stop, at: 6.2s, max: 1ms }
  - event_rate: { of: "*.contact" }
  - leads: { first: head, then: dog, during: [4s, 7s], min: 80ms }
  - follows: { bones: chest, path: { x: { interpolation: smooth, 1s: 22cm, 3.5s: 1.32m } }, during: [0s, 4s], max: 1mm }
  - stays_within: { name: dog_in_view, bones: [head, "tail*", "paw.*"], region: view }
