about: the share of the move that is over when it is fastest
params: { bone: bone }
value: >-
  (when(speed(bone) >= 0.99 * highest(speed(bone))) - starts(pos(bone)))
  / (arrives(pos(bone)) - starts(pos(bone)))
reduce: window
min: 65%
likely: the move eases into its end
principle: the part that should draw the eye is fastest at the end of its move
fix: favour the first pose in the breakdown, and arrive with a sharp tangent
example:
  case: |
    rig: { bones: { fist: {} } }
    schedule: { duration: 0.5s, drive: { fist.at.x: "min(1m, 16m/s^2 * t^2)" } }
    expect: [eye_catcher: { bone: fist }]
  fault: ["min(1m, 16m/s^2 * t^2)", "1m - 1m * exp(-10 * t / 1s)"]
