# One free spring: 2 Hz and ζ = 0.1, so that ζω = 1.2566 / s and the damped period is 0.50252 s.
bones:
  body: { at: [0, 1, 0] }
parts:
  coat: { mass: body, material: { f: 2Hz, zeta: 0.1 } }
