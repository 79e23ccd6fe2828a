about: A Draco or quantized file moves as its plain twin does.
matrix:
  pair:
    - { name: draco, plain: RiggedSimple.glb, packed: draco/RiggedSimple.gltf }
    - { name: quantized, plain: AnimatedMorphCube.glb, packed: quantized/AnimatedMorphCube.gltf }
rig: ${env.RIGPROBE_CORPUS}/gltf/${pair.plain}
expect:
  - matches:
      rig: ${env.RIGPROBE_CORPUS}/gltf/${pair.packed}
      bones: "!node0"
      within: 0.01%
      # Half a step of an 8-bit weight.
      channel_within: 0.002
