about: An optimiser may drop keys that lie on a line, and no others.
matrix:
  twin:
    - { name: sound, dropped: { 0.25s: ~ }, fails: false }
    - { name: faulty, dropped: { 0.5s: ~ }, fails: true }
rig:
  file: arm.rig.yaml
  clips:
    wave: { elbow.turn.z: { 0.25s: 45deg } }
schedule:
  sample: { irregular: 40 }
expect:
  - matches:
      rig: { clips: { wave: { elbow.turn.z: "${twin.dropped}" } } }
      within: 0.1mm
      fails: ${twin.fails}
