about: Each clip is laid over those before it, even one that is already playing, or that keys other bones.
rig:
  bones:
    hips: { at: [0, 1, 0] }
    arm: { parent: hips, at: [0.2, 0.4, 0], turn: [10deg, 0, 20deg] }
    hand: { parent: arm, at: [0.5, 0, 0] }
  clips:
    wave: { arm.turn.z: { 0s: 0, 1s: 120deg } }
    swing: { arm.turn.y: { 0s: 90deg, 1s: -60deg } }
    slide: { hips.at.x: { 0s: 0, 1s: 1 } }
matrix:
  first: [wave, none]
  second: [wave, swing, slide]
  third: [wave, swing]
schedule:
  clip: $first
  duration: 1s
  events:
    - { at: 0.2s, play: $second, mix: 0.6s }
    - { at: 0.4s, play: $third, mix: 0.5s }
expect:
  - matches: { engine: keyframes, within: 0.01mm }
