rig:
  bones:
    a: { parent: b }
    b: { parent: a }
expect: [finite]
