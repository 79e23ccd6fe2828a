about: A metal link of 24.85 cm is a seconds pendulum. Pushed at 0.1 m/s, it follows 15.92 mm × exp(-0.04 ωt) sin(ωt).
rig:
  bones:
    rod: { at: [0, 1, 0], tip: [0, -24.849cm, 0] }
    bob: { parent: rod, at: [0, -24.849cm, 0] }
  parts:
    rod: { chain: rod, material: metal }
schedule:
  # The solver damps a pendulum by a further ζ of ω·dt / 4, so the closed form is its limit at short steps.
  substeps: 200
  sample: [0s, 0.25s, 0.75s, 1.25s, 2s, 3.25s]
  events:
    - { at: 0s, impulse: { rod: [0.1, 0, 0] } }
expect:
  - follows:
      bones: bob
      path:
        x: { 0s: 0, 0.25s: 14.958mm, 0.75s: -13.192mm, 1.25s: 11.634mm, 2s: -0.097mm, 3.25s: 7.037mm }
      max: 0.05mm
