rig:
  bones:
    hips: {}
    tail: { parent: hip }
expect: [finite]
