# Cases in which a probe has nothing to judge, each with a part of the reason that it must give.
# A probe is here only if it can still judge its own example with nothing moving. `walk.glb` and `face.glb` are
# the scenes of the manual.

assert:
  why: what is waited for never happens
  case:
    rig: { bones: { ball: {} } }
    schedule: { duration: 1s }
    expect: [assert: when(pos(ball).y > 1m) < 1s]
at_rest:
  why: no two samples come before the first cause
  case:
    rig: { bones: { tail: {} } }
    schedule: { drive: { tail.at.x: { 0s: 0, 1s: 1m } } }
    expect: [at_rest]
balance:
  why: no pose is held on the ground
  case:
    rig: { bones: { foot: { mesh: { box: [0.4, 0.2, 0.4], at: [0, 0.1, 0] } } } }
    schedule: { drive: { foot.at.x: { 0s: 0, 1s: 2m } } }
    expect: [balance: { mesh: foot }]
bone_length:
  why: any distance from its parent
  case:
    rig: { bones: { hips: {} } }
    schedule: { duration: 1s }
    expect: [bone_length]
finite:
  why: leaves no sample
  case:
    rig: { bones: { hips: {} } }
    schedule: { duration: 1s }
    expect: [finite: { except: [0s, 1s] }]
float:
  why: the root's scale is zero
  case:
    rig: { bones: { hips: { at: [0, 1m, 0] } } }
    schedule: { duration: 1s, root: { scale: 0 } }
    expect: [float: { space: root, max: 10cm }]
follows:
  why: the planned path does not move
  case:
    rig: { bones: { cart: {}, post: {} } }
    schedule: { drive: { cart.at.x: { 0s: 0, 1s: 1m } } }
    expect: [follows: { bones: cart, path: post }]
foot_slip:
  why: on the ground for no two samples in a row
  case:
    rig: { bones: { foot: {} } }
    schedule: { drive: { foot.at.y: { 0s: 0, 1s: 1m } } }
    expect: [foot_slip]
hold_drift:
  why: the pose never holds
  case:
    rig: { bones: { hand: {} } }
    schedule: { drive: { hand.at.x: { 0s: 0, 1s: 1m } } }
    expect: [hold_drift]
jitter:
  why: four frames in a row
  case:
    rig: { bones: { hips: {} } }
    schedule: { steps: 2 }
    expect: [jitter: { max: 50 }]
limb_extension:
  why: no hand or foot ends a limb
  case:
    rig: { bones: { ball: {} } }
    schedule: { duration: 1s }
    expect: [limb_extension]
lip_sync:
  why: named like a jaw
  case:
    rig: { bones: { ball: {} } }
    schedule: { duration: 1s }
    expect: [lip_sync: { accents: 0.5s }]
loop_seam:
  why: a single pose
  case:
    rig: { bones: { hips: {} } }
    expect: [loop_seam]
loudness:
  why: the rig has no sound
  case:
    rig: face.glb
    expect: [loudness: { max: -3dB }]
lowest_point:
  why: the rig has no mesh
  case:
    rig: { bones: { ball: {} } }
    schedule: { duration: 1s }
    expect: [lowest_point]
matches:
  why: share only frame 0
  case:
    rig: { bones: { hips: {} } }
    schedule: { fps: 7, duration: 0.5s }
    expect: [matches: { schedule: { fps: 11 } }]
mouth_corners:
  why: no channel matches `smile`
  case:
    rig: walk.glb
    expect: [mouth_corners: { corner: smile }]
mpjpe:
  why: share only frame 0
  case:
    rig: { bones: { hips: { at: [0, 1m, 0] }, foot: { parent: hips, at: [0, -1m, 0] } } }
    schedule: { fps: 7, duration: 0.5s }
    expect: [mpjpe: { schedule: { fps: 11 } }]
no_interpenetration:
  why: nothing to hit
  case:
    rig: { bones: { hips: {} } }
    schedule: { duration: 1s }
    expect: [no_interpenetration]
overshoot:
  why: room between its keys
  case:
    rig: { bones: { prop: {} } }
    schedule: { duration: 1s }
    expect: [overshoot: { max: 1mm }]
penetration:
  why: the rig has no size
  case:
    rig: { bones: { hips: {} } }
    schedule: { duration: 1s }
    expect: [penetration]
pivot:
  why: only one sample
  case:
    rig: { bones: { elbow: {} } }
    schedule: { steps: 0 }
    expect: [pivot: { bone: elbow }]
pose_contrast:
  why: NaN or infinite
  case:
    rig: { bones: { hand: {} } }
    schedule: { steps: 0 }
    expect: [pose_contrast: { bone: hand }]
resting_contact:
  why: a range needs two samples
  case:
    rig: { bones: { hand: {} } }
    schedule: { steps: 0 }
    expect: [resting_contact: { bone: hand }]
scale:
  why: not from a glTF file
  case:
    rig: { bones: { hips: {} } }
    expect: [scale: { factor: 1, candidate: walk.glb }]
shadow:
  why: no camera
  case:
    rig: { bones: { ball: { at: [0, 50cm, 0], mesh: { sphere: 20cm } } } }
    expect: [shadow: { mesh: ball }]
size:
  why: no height
  case:
    rig: { bones: { hips: {} } }
    expect: [size: { min: 1m, max: 2.5m }]
skating_ratio:
  why: no joint of a foot stays below
  case:
    rig: { bones: { foot.L: {}, foot.R: {} } }
    schedule: { steps: 0 }
    expect: [skating_ratio: { max: 10% }]
snapshot:
  why: NaN or infinite
  case:
    rig: { bones: { hips: {} } }
    schedule: { duration: 1s, drive: { hips.at.x: 1m * sqrt(1 - t / 0.5s) } }
    expect: [snapshot: { exact: true }]
squash_volume:
  why: only the first sample is judged
  case:
    rig: { bones: { ball: {} } }
    schedule: { steps: 0 }
    expect: [squash_volume]
staging:
  why: no camera
  case:
    rig: { bones: { ball: { mesh: { sphere: 1m } } } }
    expect: [staging: { mesh: ball }]
stays_within:
  why: no camera
  case:
    rig: { bones: { hand: {} } }
    expect: [stays_within: { region: view }]
symmetry:
  why: differ only as left and right
  case:
    rig: { bones: { chest: {}, arm.L: { parent: chest, at: [20cm, 0, 0] } } }
    schedule: { duration: 1s }
    expect: [symmetry]
unit_scale:
  why: leaves out every bone
  case:
    rig: { bones: { hips: {} } }
    expect: [unit_scale: { bones: "!*" }]
visible:
  why: the rig has no mesh
  case:
    rig: { bones: { ball: {} }, camera: { at: [0, 0, 4m], look: ball } }
    expect: [visible]
visible_stretch:
  why: no length on the image
  case:
    rig: { bones: { arm: {}, hand: { parent: arm, at: [0, 0, 50cm] } }, camera: { at: [0, 0, 4m], look: arm } }
    schedule: { duration: 1s }
    expect: [visible_stretch: { from: arm, to: hand }]
