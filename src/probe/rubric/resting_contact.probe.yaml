about: the height of the resting point
params: { bone: bone }
value: pos(bone).y
reduce: range
max: 2mm
likely: the body pulls the limb off its support
principle: "weight: what rests on a surface may slide a little, but does not lift"
fix: pin the height of the contact, with IK or by keys
example:
  case: |
    rig: { bones: { hand: {} } }
    schedule: { drive: { hand.at.y: { 0s: 0, 1s: 1mm } } }
    expect: [resting_contact: { bone: hand }]
  fault: ["1mm", "1cm"]
