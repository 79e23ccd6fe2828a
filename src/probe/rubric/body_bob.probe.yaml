about: the share of the bob that is spent falling
params: { bone: bone }
refuse:
  the bone never rises or falls: abs(pos(bone).y - first(pos(bone).y)) < 0.1mm
value: >-
  mean(at(pos(bone).y, t + 1ms) < pos(bone).y - 0.1um)
  / mean(abs(at(pos(bone).y, t + 1ms) - pos(bone).y) > 0.1um)
reduce: window
max: 47%
likely: the bob is a plain sine wave
principle: "weight: a body drops faster than it rises"
fix: move the low key earlier, or the high key later
example:
  case: |
    rig: { bones: { hips: {} } }
    schedule:
      drive: { hips.at.y: { interpolation: smooth, 0s: 1m, 0.25s: 95cm, 0.75s: 1m } }
    expect: [body_bob: { bone: hips }]
  fault: ["0.25s", "0.5s"]
