rig:
  bones:
    tail: { chain: 3, step: [0, 0, 0] }
  parts:
    tail: { chain: "tail*", material: hair }
expect: [finite]
