about: the length of the move
params: { bone: bone }
value: arrives(moved(bone)) - starts(moved(bone))
reduce: window
min: 45ms
max: 170ms
likely: the move is a single frame
principle: "timing: a snap out of a hold takes 2 to 4 frames, and splining must not lengthen it"
fix: move the key that closes the hold
example:
  case: |
    rig: { bones: { head: {} } }
    schedule: { duration: 1.5s, drive: { head.turn.y: { 0.5s: 0, 0.6s: 60deg } } }
    expect: [snap: { bone: head }]
  fault: ["0.6s", "1s"]
