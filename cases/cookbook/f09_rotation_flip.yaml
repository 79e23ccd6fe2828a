about: A key of 350 degrees where -10 was meant spins the hand the long way round.
matrix:
  twin:
    - { name: sound, key: -10deg, fails: false }
    - { name: faulty, key: 350deg, fails: true }
rig: arm.rig.yaml
schedule:
  drive:
    hand.turn.x: { 0s: 10deg, 0.2s: "${twin.key}" }
expect:
  - assert: { that: "spin('*') < 720deg/s", fails: "${twin.fails}" }
