about: Travel must add up across loops, even in steps longer than the clip.
requires: { env: RIGPROBE_PYTHON }
matrix:
  twin:
    - { name: sound, fault: none, fails: false }
    - { name: faulty, fault: forgets_travel, fails: true }
engine:
  command: ["${env.RIGPROBE_PYTHON}", faulty.py]
  options: { fault: "${twin.fault}" }
rig:
  bones: { hips: {} }
  clips:
    walk: { hips.at.z: { 0s: 0, 1s: 1.2m } }
schedule: { loop: true, root_motion: hips, dt: 1.7s, steps: 4 }
expect:
  - follows: { bones: hips, path: { z: 1.2m/s * t }, max: 0.1mm, fails: "${twin.fails}" }
