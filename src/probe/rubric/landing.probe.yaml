about: the speed at the contact, over the fastest of the fall,
params: { bone: bone }
refuse:
  the bone never falls: at(pos(bone).y, t - 1s / 24) - pos(bone).y < 1um
value: >-
  at(at(pos(bone).y, t - 1s / 24) - pos(bone).y,
  when(t > when(pos(bone).y >= highest(pos(bone).y))
  and pos(bone).y <= 0.98 * lowest(pos(bone).y) + 0.02 * highest(pos(bone).y)))
  / highest(at(pos(bone).y, t - 1s / 24) - pos(bone).y)
reduce: window
min: 60%
likely: the key at the contact is eased
principle: "weight: what falls does not brake before it lands"
fix: give the contact key a sharp tangent, on a whole frame
example:
  case: |
    rig: { bones: { ball: {} } }
    schedule: { duration: 1s, drive: { ball.at.y: { interpolation: linear, 0s: 1m, 0.5s: 0 } } }
    expect: [landing: { bone: ball }]
  fault: ["linear", "smooth"]
