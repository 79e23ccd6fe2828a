rig: walk_good.glb
matrix: { rate: [24, 60] }
schedule: { fps: $rte }
expect: [finite]
