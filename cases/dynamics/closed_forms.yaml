about: Struck at 1 m/s, a mass follows x = exp(-ζωt) sin(ω√(1 - ζ²) t) / (ω√(1 - ζ²)), and the probes read that back.
rig: mass.rig.yaml
schedule:
  fps: 1000
  duration: 11s
  events:
    - { at: 1s, impulse: { coat: [1, 0, 0] } }
expect:
  # The first peak, at t = atan(√(1 - ζ²) / ζ) / (ω√(1 - ζ²)) = 0.1176 s.
  - swings: { name: first_peak, of: size, min: 68.64mm, max: 68.65mm }
  # Each peak is 0.7292 of the one before, so ten are over 5% of the first.
  - swings: { min: 10, max: 10 }
  # The tenth peak is at 2.3790 s, and falls to 5% by 2.4228 s.
  - settle: { min: 2.4225s, max: 2.4231s }
  # At 2.010 s, four periods on, v² + ω²x² is 0.0063998 of what it was.
  - energy_decay: { during: [1s, 3.010s], min: 0.0063997, max: 0.0063999 }
  # Poses give the kinetic energy, whose largest value in the window's last tenth is 0.00666 of the first.
  - energy_decay: { name: from_poses, from: poses, during: [1s, 3.010s], min: 0.00665, max: 0.0067 }
  - energy_decay: { name: at_last }
  - energy_decay: { name: too_soon, during: [1s, 2s], fails: true }
  # 1 mm takes just over 1 ms at 1 m/s.
  - onset: { min: 1ms, max: 1.01ms }
  - onset: { name: before_its_cause, cause: 1.2s, fails: true }
  - at_rest: { max: 0 }
  - at_rest: { name: not_while_ringing, during: [2s, 3s], fails: true }
  - settle: { name: never_in_so_short_a_hold, during: [1s, 2s], fails: true }
  - swings: { name: too_many, max: 3, fails: true }
  # The fourteenth peak, 1.13 mm at 3.384 s, is the last over 1 mm; it falls to that by 3.4235 s.
  - recovers: { min: 3.423s, max: 3.424s }
  - recovers: { name: too_slowly, max: 1s, fails: true }
