about: A teleport, a reset, a hitch or uneven frames give a sagged chain, a mass and a leg no cause to move.
matrix:
  scale: [0.01, 1, 100]
  pace:
    - { name: steady, pace: steady }
    - { name: jitter, pace: { jitter: 30%, seed: 1 } }
    - { name: captured, pace: [16ms, 0ms, 34ms, 7ms] }
rig:
  bones:
    body: { at: [0, 1, 0] }
    scarf: { parent: body, chain: 5, step: [8cm, -2cm, 0] }
    thigh: { parent: body }
    shin: { parent: thigh, at: [10cm, -50cm, 0] }
    foot: { parent: shin, at: [-10cm, -50cm, 0] }
  colliders:
    shoulder: { sphere: [24cm, -22cm, 0], radius: 10cm, bone: body }
  parts:
    scarf: { chain: "scarf*", material: cloth, radius: 1cm, hits: shoulder }
    coat: { mass: body, material: fur }
    leg: { leg: [thigh, shin, foot], step: { distance: 10cm, time: 0.2s, lift: 5cm } }
schedule:
  duration: 3s
  pace: ${pace.pace}
  root: { scale: $scale }
  events:
    - { at: 0.5s, teleport: [100m, 3m, 0] }
    - { at: 1s, hitch: 500ms }
    - { at: 2s, reset: true }
expect:
  - at_rest: { bones: "*", max: 0.001% }
