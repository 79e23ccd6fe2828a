about: After its subject jumps 1 m, a 1 Hz camera has moved 1 - (1 + ωt) exp(-ωt), and never goes past it.
rig:
  bones:
    hero: { at: [0, 1, 0] }
  camera: { at: [0, 1, 4], look: hero, fov: 10deg, follow: 1Hz }
schedule:
  fps: 4
  substeps: 1
  duration: 4s
  drive:
    hero.at.x: { interpolation: step, 0s: 0, 1f: 1m }
expect:
  - follows: { bones: camera, path: { x: { 0s: 0, 0.25s: 0.465584, 0.5s: 0.821026, 0.75s: 0.948684, 1s: 0.986399 } }, during: [0s, 1s], max: 1um }
  - stays_within: { name: never_overshoots, bones: camera, region: { x: [0, 1m] } }
  - stays_within: { name: catches_up, bones: hero, region: view, except: [1f, 2f] }
  - stays_within: { name: loses_sight, bones: hero, region: view, during: [0.25s, 0.3s], fails: true, min: 20cm }
