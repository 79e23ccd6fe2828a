rig: ${env.ASSETS}/hero.glb
expect: [finite]
