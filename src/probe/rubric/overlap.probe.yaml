about: the delay of the child behind its parent
params: { child: bone, parent: bone }
value: starts(own_motion(child)) - starts(own_motion(parent))
reduce: window
min: 30ms
max: 150ms
likely: both are keyed on the same frames
principle: "overlap: the parts of a body start one after another, each a frame or two behind the one that pulls it"
fix: shift the child's keys to 1 or 2 frames after the parent's, or 2 or 3 for a head
example:
  case: |
    rig: { bones: { arm: {}, hand: { parent: arm, at: [50cm, 0, 0], tip: [10cm, 0, 0] } } }
    schedule: { drive: { arm.turn.z: { 0s: 0, 1s: 40deg }, hand.turn.z: { 0.1s: 0, 1s: 40deg } } }
    expect: [overlap: { parent: arm, child: hand }]
  fault: ["0.1s", "0s"]
