about: the slowest dart
params: { eye: channel }
value: longest(abs(at(channel(eye), t + 0.1ms) - channel(eye)) > 2.4e-7)
reduce: window
max: 110ms
likely: the eyes were splined with the body
principle: an eye jumps to its target in 1 or 2 frames, and holds
fix: key the old look again 2 frames before the new one
example:
  case: |
    rig: face.glb
    schedule: { drive: { Face.morph.eye_look: { 0.5s: 0, 0.55s: 1 } } }
    expect: [eye_darts: { eye: eye_look }]
  fault: ["0.55s", "0.9s"]
