about: gltfpack resampled the fox at 30 fps, so it is close on those frames and cuts corners between them.
rig:
  file: ${env.RIGPROBE_CORPUS}/gltf/Fox.glb
  units: cm
matrix:
  clip: all
schedule: { clip: $clip, fps: 120 }
expect:
  - loop_seam
  - bone_length
  # gltfpack adds an unnamed node to hold the mesh.
  - matches: &packed
      name: packed
      rig:
        file: ${env.RIGPROBE_CORPUS}/gltf/Fox.meshopt.glb
      bones: "!node0"
      within: 3cm
  - matches: { <<: *packed, name: packed_on_its_keys, schedule: { fps: 30 }, within: 1mm }
  - matches: { <<: *packed, name: packed_is_not_exact, within: 0.1mm, fails: true }
