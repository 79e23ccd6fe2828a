requires: { env: [RIGPROBE_NODE, RIGPROBE_CORPUS] }
engine:
  command: ["${env.RIGPROBE_NODE}", ../../../adapters/three/adapter.js]
