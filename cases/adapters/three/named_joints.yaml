about: A joint is played whatever its name, though three.js reads a colon or a dot in a track's name as part of a path.
rig: { file: named_joints.bvh, units: cm }
schedule: { fps: 600 }
expect:
  - matches: { engine: keyframes, within: 0.01mm }
  - pops
  - finite
