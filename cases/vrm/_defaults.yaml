requires: { env: RIGPROBE_CORPUS }
