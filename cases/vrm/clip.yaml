about: A .vrma clip raises the right arm of a VRM 0.x avatar.
rig:
  file: ${env.RIGPROBE_CORPUS}/vrm/Godette_vrm_v4.vrm
  clips:
    wave: ${env.RIGPROBE_CORPUS}/vrm/test.vrma
schedule: { fps: 47, physics: none }
expect:
  - swings: { bones: "*.r_Armature", of: size, min: 10cm }
  - at_rest: { bones: "*.l_Armature", during: [0s, 3s] }
