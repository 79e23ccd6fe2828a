about: three-vrm measures each length anew from stale matrices. With lengths fixed, as specified, it is our springbone engine.
matrix:
  scene:
    - { name: sphere, file: springbone/sphere-collider.gltf, reach: 1.5m }
    - { name: plane, file: springbone/plane-collider.gltf, reach: -0.2m }
    - { name: godette, file: Godette_vrm_v4.vrm, reach: 0.3m }
  lengths:
    - { name: fixed, fixed: true, fails: false }
    - { name: measured, fixed: false, fails: true }
  exclude: { scene: godette, lengths: measured } # on this rig the two ways agree
rig: ${env.RIGPROBE_CORPUS}/vrm/${scene.file}
engine:
  options: { fixed_lengths: "${lengths.fixed}" }
schedule:
  fps: 60
  duration: 4s
  drive:
    interpolation: smooth
    root.at.x: { 0s: 0, 0.5s: "${scene.reach}", 1s: 0 }
    root.turn.y: { 0.5s: 0, 1s: 40deg }
expect:
  - matches: { engine: springbone, within: 1um, fails: "${lengths.fails}" }
