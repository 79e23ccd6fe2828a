about: Feet are found by name, and those of a standing character raise no alarm.
matrix:
  character:
    - { name: fox, file: Fox.glb, units: cm, clip: Survey }
    - { name: knight, file: KayKitKnight.glb, units: m, clip: Idle }
    - { name: robot, file: RobotExpressive.glb, units: m, clip: Idle }
    - { name: trex, file: QuaterniusTrex.glb, units: m, clip: Armature|TRex_Idle }
rig:
  file: ${env.RIGPROBE_CORPUS}/gltf/${character.file}
  units: ${character.units}
schedule:
  clip: ${character.clip}
expect: [foot_slip, loop_seam]
