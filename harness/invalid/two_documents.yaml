rig: walk_good.glb
expect: [finite]
---
rig: walk_good.glb
expect: [finite]
