about: Known limits of VRM's reference algorithm, each measured. Each would be a fault in any other solver.
rig: ${env.RIGPROBE_CORPUS}/vrm/Godette_vrm_v4.vrm
matrix:
  rate:
    - { name: 30, least: 7.1mm, most: 7.3mm }
    - { name: 60, least: 4.6mm, most: 4.8mm }
schedule:
  fps: ${rate.name}
  duration: 4s
  drive:
    root.at.z: { interpolation: smooth, 0s: 0, 0.5s: 10cm, 1s: 0 }
expect:
  - swings: { name: hair_swings, part: spring2, of: size, min: "${rate.least}", max: "${rate.most}" }
  # At 144 fps the same hair swings 2.7 mm.
  - swings: { name: depends_on_frame_rate, part: spring2, of: size, versus: { schedule: { fps: 144 }, within: 50% }, fails: true }
  - matches: { name: depends_on_scale, schedule: { root: { scale: 10 } }, space: root, bones: "HairBall*", within: 1cm, fails: true }
  - matches: { name: does_not_depend_on_place, schedule: { root: { at: [100m, 0, 0] } }, space: root, within: 1e-9m }
