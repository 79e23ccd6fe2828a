about: A scale that passes through zero must give no NaN.
requires: { env: RIGPROBE_PYTHON }
matrix:
  twin:
    - { name: sound, fault: none, fails: false }
    - { name: faulty, fault: divides_by_scale, fails: true }
engine:
  command: ["${env.RIGPROBE_PYTHON}", faulty.py]
  options: { fault: "${twin.fault}" }
rig: arm.rig.yaml
schedule:
  drive:
    elbow.scale.x: &through_zero { 0s: 1, 0.5s: 0, 1s: -1 }
    elbow.scale.y: *through_zero
    elbow.scale.z: *through_zero
expect:
  - finite: { fails: "${twin.fails}" }
