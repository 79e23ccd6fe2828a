about: In three-vrm-springbone 3.5.5 a swaying chain swings about 232, 160 and 99 mm at 30, 60 and 144 fps.
matrix:
  rate:
    - { name: 30, least: 230mm, most: 234mm }
    - { name: 60, least: 158mm, most: 162mm }
    - { name: 144, least: 97mm, most: 101mm }
rig:
  bones:
    link: { chain: 5, at: [0, 0, 0], step: [0, -10cm, 0] }
  springs:
    chain: { chain: "link*", stiffness: 1, drag: 0.1 }
schedule:
  fps: ${rate.name}
  duration: 2s
  drive:
    root.at.x: 10cm * (1 - cos(2 * pi * t))
expect:
  - swing: { bone: link5, anchor: link1, drop: 40cm, min: "${rate.least}", max: "${rate.most}" }
  - swings: { name: depends_on_frame_rate, of: size, versus: { schedule: { fps: 240 }, within: 5% }, fails: true }
