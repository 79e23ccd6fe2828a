about: Travel carries over from one clip to the next.
rig:
  bones: { slider: {} }
  clips:
    run: { slider.at.x: { 0s: 0, 1s: 1m } }
    crawl: { slider.at.x: { 0s: 0, 1s: 10cm } }
schedule:
  clip: run
  loop: true
  root_motion: slider
  duration: 4.5s
  events:
    - { at: 1.5s, play: crawl, loop: true }
expect:
  - follows: { bones: slider, path: { x: { 0s: 0, 1.5s: 1.5m, 4.5s: 1.8m } }, max: 1e-12m }
