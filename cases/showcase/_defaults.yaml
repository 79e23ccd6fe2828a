rig: porch.rig.yaml
marks:
  retreat: 1s
  refusal: 5s
  approach: [14s, 17s]
  holds: [[7.8s, 13s], [17s, 24s]]
schedule:
  fps: 24
  substeps: 8
  duration: 24s
  events:
    - { at: 5s, impulse: { door: { arrive: 6.2s } } }
