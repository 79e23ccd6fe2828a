about: A .vrma clip moves a VRM 0.x avatar as three-vrm-animation moves it. Its keys are 1e-5 off unit length.
rig: ${env.RIGPROBE_CORPUS}/vrm/Godette_vrm_v4.vrm
engine:
  options:
    vrma: ${env.RIGPROBE_CORPUS}/vrm/test.vrma
    normalize_keys: true
schedule: { fps: 47, duration: 3s, physics: none }
expect:
  - matches:
      engine: springbone
      rig:
        clips:
          wave: ${env.RIGPROBE_CORPUS}/vrm/test.vrma
      within: 1um
