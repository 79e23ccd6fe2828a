about: the inner brow's travel, over the outer's,
params: { inner: channel, outer: channel }
refuse:
  the brow never moves: abs(channel(inner) - first(channel(inner))) + abs(channel(outer) - first(channel(outer))) < 0.001
value: >-
  (highest(channel(inner)) - lowest(channel(inner)))
  / max(highest(channel(outer)) - lowest(channel(outer)), 0.001)
reduce: window
min: 105%
likely: the brow moves as one piece
principle: the inner end of a brow carries the expression, and moves furthest
fix: scale down the outer end's keys
example:
  case: |
    rig: face.glb
    schedule: { drive: { Face.morph.brow_up: { 0s: 0, 1s: 0.9 }, Face.morph.eye_look: { 0s: 0, 1s: 0.5 } } }
    expect: [inner_brow: { inner: brow_up, outer: eye_look }]
  fault: ["0.9", "0.4"]
