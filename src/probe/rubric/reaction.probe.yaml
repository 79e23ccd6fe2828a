about: the delay of the reaction
params: { bone: bone, stimulus: time }
value: starts(moved(bone)) - stimulus
reduce: window
min: 160ms
max: 380ms
likely: the reaction is keyed on its cause
principle: "timing: a character needs about six frames to notice something before it reacts"
fix: start the reaction about a quarter of a second after its cause
example:
  case: |
    rig: { bones: { head: {} } }
    schedule: { drive: { head.turn.y: { 0.75s: 0, 1s: 60deg } } }
    expect: [reaction: { bone: head, stimulus: 0.5s }]
  fault: ["0.75s", "0.5s"]
