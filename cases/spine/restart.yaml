about: A clip that is played again starts anew, and so passes a reset key at 0 in the runtime as in the engine.
requires: { env: RIGPROBE_NODE }
rig:
  spine:
    bones: [{ name: root }, { name: tail, parent: root, rotation: 90, length: 60 }]
    constraints: [{ type: physics, name: wag, bone: tail, rotate: 1 }]
    animations:
      lunge:
        bones: { root: { translatex: [{ value: 0 }, { time: 0.5, value: 100 }] } }
        physics: { wag: { reset: [{ time: 0 }] } }
schedule: { duration: 1s, events: [{ at: 0.3s, play: lunge }] }
expect:
  - matches:
      engine: { command: ["${env.RIGPROBE_NODE}", ../../adapters/spine/adapter.js] }
