about: the longest smear
params: { bone: bone, stretch: 1.5 }
value: longest(max(scale(bone).x, scale(bone).y, scale(bone).z) > stretch)
reduce: window
max: 110ms
likely: the stretch eases in and out
principle: a smear is felt and not seen, so it lasts 1 frame, or 2 at most
fix: key the normal shape on the frames on both sides of it
example:
  case: |
    rig: { bones: { ball: { tip: [0, 10cm, 0] } } }
    schedule: { drive: { ball.scale.y: { 0.45s: 1, 0.5s: 2, 0.55s: 1 } } }
    expect: [smear: { bone: ball }]
  fault: ["0.55s", "1s"]
