about: Awkward input gives finite numbers in both engines, and the chain is whole again afterwards.
matrix:
  engine: [dynamics, springbone]
  trouble:
    - { name: node_at_a_colliders_centre, ball: 5cm, schedule: { duration: 6s } }
    - { name: anchor_inside_a_collider, ball: 25cm, schedule: { duration: 6s } }
    - { name: swallowed_whole, ball: 5m, schedule: { duration: 6s } }
    - { name: frames_of_no_length, ball: 0, schedule: { duration: 6s, pace: [0ms, 0ms, 20ms] } }
    - { name: five_second_step, ball: 5cm, schedule: { duration: 6s, substeps: 1, events: [{ at: 0.1s, hitch: 5s }] } }
    - { name: pressed_straight_down, ball: 0, schedule: { duration: 6s, drive: { body.at.y: { 0s: 1m, 1s: 5cm } } } }
    - { name: flung, ball: 0, schedule: { duration: 6s, drive: { body.at.x: { 1s: 0, 1.01s: 1000km } } } }
    - name: scale_through_zero
      ball: 5cm
      schedule:
        duration: 6s
        drive:
          body.scale.x: &zero { 0s: 1, 0.5s: 0, 1s: 0, 1.5s: -1, 2s: 1 }
          body.scale.y: *zero
          body.scale.z: *zero
rig:
  bones:
    body: { at: [0, 1, 0] }
    link: { parent: body, chain: 4, at: [0, 0, 0], step: [0, -12.5cm, 0] }
    thigh: { parent: body }
    shin: { parent: thigh, at: [0, -50cm, 0] }
    foot: { parent: shin, at: [0, -50cm, 0] }
    goal: { at: [0, 1, 0] }
  colliders:
    floor: { plane: y }
    ball: { sphere: [0, 75cm, 0], radius: "${trouble.ball}" }
  parts:
    chain: { chain: "link*", material: cloth, radius: 1cm, hits: "*" }
    coat: { mass: body, material: fur }
    leg: { leg: [thigh, shin, foot], target: goal }
  springs:
    spring: { chain: "link*", radius: 1cm, gravity: 1, hits: "*", center: body }
engine: $engine
schedule: ${trouble.schedule}
expect:
  - finite
  - bone_length: { bones: [link2, link3, link4, shin, foot], during: [5.5s, 6s], max: 1e-6 }
