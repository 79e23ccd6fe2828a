rig: walk_good.glb
matrix: { n: [1] }
schedule: { duration: ${n}s }
expect: [finite]
