about: the movement of the pivot
params: { bone: bone }
refuse:
  there is only one sample: last(t) <= first(t)
value: dist(pos(bone), first(pos(bone)))
reduce: max
max: 1mm
likely: the part turns about its own origin
principle: "weight: a thing turns about the point where it touches"
fix: turn the part about the contact, or counter its travel on every frame
example:
  case: |
    rig: { bones: { elbow: {} } }
    schedule: { drive: { elbow.turn.z: { 0s: 0, 1s: 60deg }, elbow.at.x: { 0s: 0, 1s: 0.5mm } } }
    expect: [pivot: { bone: elbow }]
  fault: ["0.5mm", "2cm"]
