about: the longest that the corner rests
params: { corner: channel, rest: 0.02 }
value: if(lowest(abs(channel(corner))) < rest, longest(abs(channel(corner)) < rest), 0s)
reduce: window
max: 100ms
likely: only the jaw is keyed
principle: in speech the corners of the mouth pass through their rest, and never stay there
fix: key the corners narrow or wide on every shape
example:
  case: |
    rig: face.glb
    schedule: { drive: { Face.morph.jaw_open: { 0s: 0.1, 0.5s: 0.10, 1s: 0.3 } } }
    expect: [mouth_corners: { corner: jaw_open }]
  fault: ["0s: 0.1, 0.5s: 0.10", "0s: 0, 0.5s: 0"]
