about: the time until the action is at its fastest
params: { bone: bone }
refuse:
  the bone never travels: dist(pos(bone), first(pos(bone))) < 1um
value: when(speed(bone) >= 0.99 * highest(speed(bone))) - first(t)
reduce: window
max: 1/3s
likely: too long an anticipation
principle: in a game, an action answers the button within a third of a second
fix: shorten the anticipation, and put the weight into the recovery
example:
  case: |
    rig: { bones: { fist: {} } }
    schedule: { duration: 1.5s, drive: { fist.at.x: { interpolation: smooth, 0s: 0, 0.4s: 1m } } }
    expect: [release: { bone: fist }]
  fault: ["0.4s", "1.2s"]
