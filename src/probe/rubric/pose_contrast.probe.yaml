about: the distance between the window's two poses, over the rig's size,
params: { bone: bone }
value: last(moved(bone)) / size
reduce: window
min: 5%
likely: the two key poses are nearly the same
principle: "staging: each beat has a pose of its own"
fix: push one of the two poses further
example:
  case: |
    rig: { bones: { body: {}, hand: { at: [0, 1m, 0] } } }
    schedule: { drive: { hand.at.x: { 0s: 0, 1s: 50cm } } }
    expect: [pose_contrast: { bone: hand }]
  fault: ["50cm", "2cm"]
