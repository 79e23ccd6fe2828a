about: A clip that is played again starts anew, and so passes a reset key at 0, but not a later one that it never reached.
requires: { env: RIGPROBE_NODE }
matrix: { key: [0, 0.4] }
rig:
  spine:
    bones: [{ name: root }, { name: tail, parent: root, rotation: 90, length: 60 }]
    constraints: [{ type: physics, name: wag, bone: tail, rotate: 1 }]
    animations:
      lunge:
        bones: { root: { translatex: [{ value: 0 }, { time: 0.5, value: 100 }] } }
        physics: { wag: { reset: [{ time: $key }] } }
schedule: { duration: 1s, events: [{ at: 0.3s, play: lunge }] }
expect:
  - matches:
      engine: { command: ["${env.RIGPROBE_NODE}", ../../adapters/spine/adapter.js] }
