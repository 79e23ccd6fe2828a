about: the lead of the eyes over the head
params: { eye: channel, head: bone }
value: starts(own_motion(head)) - starts(channel(eye))
reduce: window
min: 30ms
likely: eyes and head are keyed on the same frames
principle: the eyes find a thing first, and the head follows
fix: shift the eyes' keys a frame or more earlier
example:
  case: |
    rig: face.glb
    schedule:
      drive: { Face.morph.eye_look: { 0.5s: 0, 0.55s: 1 }, Face.turn.y: { 0.6s: 0, 1s: 20deg } }
    expect: [eye_lead: { eye: eye_look, head: Face }]
  fault: ["0.6s", "0.3s"]
