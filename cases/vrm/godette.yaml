about: Known limits of VRM's reference algorithm on a real avatar, whose springs have no `center`.
rig: ${env.RIGPROBE_CORPUS}/vrm/Godette_vrm_v4.vrm
schedule:
  fps: 60
  duration: 4s
  events:
    - { at: 1s, teleport: [1m, 0, 0] }
expect:
  - at_rest: { name: a_teleport_kicks_it, part: spring2, fails: true }
  - at_rest:
      name: a_center_cures_that
      part: spring2
      versus: { rig: { set: { springs.*.center: Armature_rootJoint } }, max_increase: 68cm }
      fails: true
  - recovers: { max: 1s }
