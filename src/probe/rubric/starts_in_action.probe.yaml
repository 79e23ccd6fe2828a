about: the share of the motion that is in the window's opening
params: { bone: bone, opening: 5/24s }
refuse:
  the bone never moves: moved(bone) < 1um
value: highest(if(t <= first(t) + opening, moved(bone), 0)) / highest(moved(bone))
reduce: window
min: 1%
likely: the shot opens on a dead hold
principle: a shot starts in the middle of an action
fix: trim the opening hold, or start the first move before the cut
example:
  case: |
    rig: { bones: { hand: {} } }
    schedule: { drive: { hand.at.x: { 0s: 0, 1s: 1m } } }
    expect: [starts_in_action: { bone: hand }]
  fault: ["{ 0s", "{ 0.5s"]
