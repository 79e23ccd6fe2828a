about: At 9 Hz and 1/24 s, semi-implicit Euler blows up unless it is substepped; the exact step never does.
matrix:
  solver:
    - { name: exact, integrator: exact, substeps: 1, fails: false }
    - { name: euler, integrator: euler, substeps: 1, fails: true }
    - { name: euler_substepped, integrator: euler, substeps: 8, fails: false }
rig:
  file: mass.rig.yaml
  set:
    parts.coat.material.f: 9Hz
    parts.coat.material.integrator: ${solver.integrator}
schedule:
  fps: 24
  substeps: ${solver.substeps}
  events:
    - { at: 0s, impulse: { coat: [1, 0, 0] } }
    - { at: 0s, hold: 3s }
expect:
  - energy_decay: { fails: "${solver.fails}" }
  - energy_decay: { name: from_poses, from: poses, fails: "${solver.fails}" }
