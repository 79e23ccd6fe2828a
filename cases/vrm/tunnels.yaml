about: A known limit of VRM's reference algorithm. A fast collider passes clean through the chain between two frames.
rig: ${env.RIGPROBE_CORPUS}/vrm/springbone/sphere-collider.gltf
schedule:
  fps: 30
  duration: 1s
  drive:
    Collider.at.x: { 0f: 5m, 5f: -5m }
expect:
  - no_interpenetration: { fails: true }
  - at_rest: { name: the_chain_never_notices, during: [0s, 1s] }
