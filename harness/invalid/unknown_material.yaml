rig:
  bones:
    tail: { chain: 3, step: [10cm, 0, 0] }
    door: { tip: [1m, 0, 0] }
  parts:
    tail: { chain: "tail*", material: hiar }
expect: [finite]
