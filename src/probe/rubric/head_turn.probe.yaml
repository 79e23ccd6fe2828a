about: the share of the head's turn that is off its main axis
params: { head: bone }
refuse:
  the head never turns: len(turn(head)) < 0.001deg
value: >-
  highest(len(cross(turn(head), unit(at(turn(head), when(len(turn(head)) >= highest(len(turn(head)))))))))
  / highest(len(turn(head)))
reduce: window
min: 5%
likely: only one rotation channel is keyed
principle: "arcs: a head dips or tilts as it turns"
fix: add a breakdown that lowers or tilts the head in the middle of the turn
example:
  case: |
    rig: { bones: { head: {} } }
    schedule:
      drive: { head.turn.y: { 0s: 0, 0.5s: 60deg }, head.turn.x: { 0s: 0, 0.25s: 10deg, 0.5s: 0 } }
    expect: [head_turn: { head: head }]
  fault: ["10deg", "0deg"]
