about: Public rigs of both VRM versions swing, keep their lengths and come to rest.
matrix:
  scene:
    - { name: sphere, file: springbone/sphere-collider.gltf, reach: 1.5m }
    - { name: plane, file: springbone/plane-collider.gltf, reach: -0.2m }
    - { name: godette, file: Godette_vrm_v4.vrm, reach: 0.3m }
rig: ${env.RIGPROBE_CORPUS}/vrm/${scene.file}
schedule:
  fps: 60
  duration: 4s
  drive:
    interpolation: smooth
    root.at.x: { 0s: 0, 0.5s: "${scene.reach}", 1s: 0 }
    root.turn.y: { 0.5s: 0, 1s: 40deg }
expect:
  - bone_length: { bones: "*", max: 1e-6 }
  - swings: { of: size, min: 1cm }
  - energy_decay
