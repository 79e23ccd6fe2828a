about: A spring with a `center` feels nothing of that bone's motion; one without is kicked by a teleport.
matrix:
  spring:
    - { name: centred, center: body, fails: false }
    - { name: loose, center: ~, fails: true }
rig:
  bones:
    body: { at: [0, 1, 0] }
    hair: { parent: body, chain: 4, step: [0, -10cm, 0] }
  springs:
    hair: { chain: "hair*", center: "${spring.center}" }
schedule:
  duration: 1s
  events:
    - { at: 0.5s, teleport: [1m, 0, 0] }
expect:
  - at_rest: { fails: "${spring.fails}" }
