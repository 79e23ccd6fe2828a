about: the angle between the limb and its path
params: { bone: bone }
refuse:
  the bone never travels: dist(pos(bone), first(pos(bone))) < 1um
value: >-
  highest(if(speed(bone) > 0.5 * highest(speed(bone)),
  min(angle(tip(bone) - pos(bone), vel(bone)), angle(pos(bone) - tip(bone), vel(bone))), 0))
reduce: window
max: 25deg
likely: the limb keeps its pose while it is carried
principle: in a fast move the silhouette lies along the path
fix: turn the limb into the path on the fastest frames
example:
  case: |
    rig: { bones: { ball: { tip: [0, 10cm, 0] } } }
    schedule: { drive: { ball.at.y: { 0s: 1m, 0.5s: 0 } } }
    expect: [alignment: { bone: ball }]
  fault: ["[0, 10cm, 0] }", "[0, 10cm, 0], turn: [0, 0, 90deg] }"]
