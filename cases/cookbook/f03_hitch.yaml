about: After one long frame, a spring must be back on its undisturbed run in two seconds.
matrix:
  twin:
    - { name: sound, integrator: exact, fails: false }
    - { name: faulty, integrator: euler, fails: true }
rig:
  bones: { body: {} }
  parts:
    coat: { mass: body, material: { like: foliage, integrator: "${twin.integrator}" } }
schedule:
  duration: 6s
  substeps: 1
  drive:
    body.at.x: 1cm * sin(2 * pi * t)
  events:
    - { at: 1s, hitch: 1.3s }
expect:
  - recovers: { max: 2s, fails: "${twin.fails}" }
