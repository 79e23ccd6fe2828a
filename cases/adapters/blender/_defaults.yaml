requires: { env: RIGPROBE_PYTHON }
engine:
  command: ["${env.RIGPROBE_PYTHON}", ../../../adapters/blender/adapter.py]
