about: the limb's length on the image, over that at the start,
params: { from: bone, to: bone }
refuse:
  the limb starts with no length on the image: first(dist(screen(from), screen(to))) < 0.01
value: dist(screen(from), screen(to)) / first(dist(screen(from), screen(to)))
reduce: max
max: 110%
likely: stretchy IK, or the limb turns to face the camera
principle: a limb may be stretched only as far as the camera does not show it
fix: bring the target nearer, or hide the stretch along the line of sight
example:
  case: |
    rig:
      bones: { arm: {}, hand: { parent: arm, at: [50cm, 0, 0] } }
      camera: { at: [0, 0, 4m], look: arm }
    schedule: { drive: { hand.at.x: { 0s: 50cm, 1s: 52cm } } }
    expect: [visible_stretch: { from: arm, to: hand }]
  fault: ["52cm", "70cm"]
