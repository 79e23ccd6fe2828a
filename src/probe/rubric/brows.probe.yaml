about: the length of the worst brow move
params: { brow: channel }
value: >-
  if(shortest(abs(at(channel(brow), t + 0.1ms) - channel(brow)) > 2.4e-7) < 110ms,
  shortest(abs(at(channel(brow), t + 0.1ms) - channel(brow)) > 2.4e-7),
  longest(abs(at(channel(brow), t + 0.1ms) - channel(brow)) > 2.4e-7))
reduce: window
min: 110ms
max: 450ms
likely: the brow is still stepped
principle: a brow takes 3 to 10 frames; faster is a twitch, and slower is not seen
fix: move the key that starts the brow's move
example:
  case: |
    rig: face.glb
    schedule: { drive: { Face.morph.brow_up: { 0.5s: 0, 0.75s: 1 } } }
    expect: [brows: { brow: brow_up }]
  fault: ["0.75s", "0.55s"]
