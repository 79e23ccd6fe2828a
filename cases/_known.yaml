# Known defects, by test. A worse value fails, and so does an entry that is fixed or has no test.
# Values are in metres, seconds, degrees or as ratios. `rigprobe run --record-known` keeps comments and reasons.
"corpus::critique::captures::take=07_01::limb_extension":
  value: 0.9999999999999958
  breach: true
  faults:
    - { of: LeftLeg, kind: snap, during: [1.125, 1.167], size: 32.34587 }
    - { of: LeftLeg, kind: snap, during: [2.167, 2.208], size: 25.77185 }
  reason: "`LeftLeg` snaps by 32.35 deg in frames 135 to 140, against the stop of a straight limb"
"corpus::critique::captures::take=131_03_max::limb_extension":
  value: 0.9999999999999949
  breach: true
  faults:
    - { of: RightKnee, kind: snap, during: [6.583, 6.625], size: 36.0355 }
  reason: "`RightKnee` snaps by 36.04 deg in frames 790 to 795, against the stop of a straight limb"
"corpus::critique::captures::take=131_03_max::rotation_flips":
  value: 458.4990435289267
  faults:
    - { of: RightWrist, during: [2.058, 2.15], size: 151.6337 }
    - { of: RightWrist, during: [4.008, 4.05], size: 108.9501 }
    - { of: RightWrist, during: [4.65, 4.65], size: 92.37531 }
    - { of: RThumb, during: [1.35, 1.383], size: 210.3259 }
    - { of: RThumb, during: [1.408, 1.442], size: 216.7673 }
    - { of: RThumb, during: [1.933, 1.967], size: 220.5833 }
    - { of: RThumb, during: [1.983, 2.017], size: 204.1469 }
    - { of: RThumb, during: [2.058, 2.158], size: 458.499 }
    - { of: RThumb, during: [3.942, 4.008], size: 363.9591 }
    - { of: RThumb, during: [4.033, 4.075], size: 149.1225 }
    - { of: RThumb, during: [4.108, 4.133], size: 115.6151 }
    - { of: RThumb, during: [4.25, 4.283], size: 197.7663 }
    - { of: RThumb, during: [4.367, 4.4], size: 202.4375 }
    - { of: RThumb, during: [4.65, 4.683], size: 222.6714 }
    - { of: RThumb, during: [4.708, 4.742], size: 205.068 }
    - { of: RThumb, during: [8.133, 8.2], size: 364.6856 }
  reason: "`RThumb` turns 458.5 deg in frames 255 to 260"
"corpus::critique::characters::character=fox::clip=Walk::sharp_turns":
  value: 1
  faults:
    - { of: b_RightHand_08, during: [0.292, 0.292], size: 205.2744 }
  reason: "`b_RightHand_08` turns by 128.6 deg at frame 7"
"corpus::critique::characters::character=fox::clip=Run::sharp_turns":
  value: 2
  faults:
    - { of: b_LeftHand_011, during: [1, 1], size: 162.9453 }
    - { of: b_Head_05, during: [0.625, 0.625], size: 72.74653 }
  reason: "`b_LeftHand_011` turns by 140.3 deg at frame 60, the worst of 2 sharp turns (frames 38, 60)"
"corpus::critique::characters::character=fox::clip=Run::start_stops":
  value: 1
  faults:
    - { of: b_LeftHand_011, during: [0.125, 0.167], size: 1.003182 }
  reason: "`b_LeftHand_011` slows to 49% of its speed, and goes on, in frames 8 to 10"
"corpus::critique::characters::character=knight::clip=1H_Melee_Attack_Slice_Horizontal::sharp_turns":
  value: 1
  faults:
    - { of: wrist.l, during: [0.233, 0.233], size: 167.2469 }
  reason: "`wrist.l` turns by 119.3 deg at frame 7"
"corpus::critique::characters::character=knight::clip=2H_Ranged_Shoot::start_stops":
  value: 1
  faults:
    - { of: wrist.r, during: [0.233, 0.267], size: 0.8563676 }
  reason: "`wrist.r` slows to 27% of its speed, and goes on, in frames 7 to 8"
"corpus::critique::characters::character=knight::clip=Death_A::sharp_turns":
  value: 1
  faults:
    - { of: wrist.r, during: [0.1, 0.1], size: 112.172 }
  reason: "`wrist.r` turns by 84.15 deg at frame 3"
"corpus::critique::characters::character=knight::clip=Dodge_Backward::sharp_turns":
  value: 2
  faults:
    - { of: wrist.l, during: [0.067, 0.067], size: 97.3731 }
    - { of: wrist.r, during: [0.067, 0.067], size: 90.58639 }
  reason: "`wrist.l` turns by 109.9 deg at frame 2, the worst of 2 sharp turns (frame 2)"
"corpus::critique::characters::character=knight::clip=Walking_B::pops":
  value: 1
  faults:
    - { of: lowerleg.r, during: [1, 1.033], size: 0.09674594 }
  reason: "`lowerleg.r` jumps 96.75 mm, against 23.08 mm in a frame beside it, in frames 30 to 31"
"corpus::critique::characters::character=mannequin::clip=dash::start_stops":
  value: 1
  faults:
    - { of: hand.l, during: [0.433, 0.467], size: 3.390694 }
  reason: "`hand.l` slows to 42% of its speed, and goes on, in frames 13 to 14"
"corpus::critique::characters::character=mannequin::clip=dash::rotation_flips":
  value: 100.0047302861252
  faults:
    - { of: calf.r, during: [0.033, 0.033], size: 100.0047 }
  reason: "`calf.r` turns 100 deg in frames 1 to 2"
"corpus::critique::characters::character=mannequin::clip=air_land::sharp_turns":
  value: 2
  faults:
    - { of: hand.l, during: [0.1, 0.1], size: 703.7934 }
    - { of: head, during: [0.1, 0.1], size: 169.1833 }
  reason: "`hand.l` turns by 117 deg at frame 3, the worst of 2 sharp turns (frame 3)"
"corpus::critique::characters::character=mannequin::clip=run::pops":
  value: 1
  faults:
    - { of: calf.r, during: [0.033, 0.067], size: 0.1230558 }
  reason: "`calf.r` jumps 123.1 mm, against 32.24 mm in a frame beside it, in frames 1 to 2"
"corpus::critique::characters::character=robot::clip=Punch::pops":
  value: 1
  faults:
    - { of: Arm.R, during: [0.167, 0.208], size: 1.212611 }
    - { of: LowerArm.R, during: [0.167, 0.208], size: 1.640541 }
  reason: "`LowerArm.R` jumps 1.641 m, against 390.6 mm in a frame beside it, in frames 4 to 5"
"corpus::critique::characters::character=robot::clip=Punch::rotation_flips":
  value: 124.31232452576118
  faults:
    - { of: UpperArm.R, during: [0.167, 0.167], size: 124.3123 }
  reason: "`UpperArm.R` turns 124.3 deg in frames 4 to 5"
"corpus::critique::characters::character=robot::clip=Walking::start_stops":
  value: 1
  faults:
    - { of: Head, during: [0.417, 0.458], size: 1.28344 }
  reason: "`Head` slows to 23% of its speed, and goes on, in frames 10 to 11"
"corpus::critique::characters::character=trex::clip=Armature|TRex_Run::sharp_turns":
  value: 2
  faults:
    - { of: Head, during: [0.25, 0.25], size: 408.4527 }
    - { of: Head, during: [0.667, 0.667], size: 525.8736 }
  reason: "`Head` turns by 74.53 deg at frame 16, the worst of 2 sharp turns (frames 6, 16)"
"corpus::critique::limbs::character=fox::clip=Walk::limb_extension":
  value: 0.9999997475694701
  breach: true
  faults:
    - { of: b_RightForeArm_07, kind: snap, during: [0.083, 0.125], size: 54.13495 }
    - { of: b_RightForeArm_07, kind: snap, during: [0.625, 0.667], size: 35.61974 }
  reason: "`b_RightForeArm_07` snaps by 54.13 deg in frames 2 to 3, against the stop of a straight limb"
"corpus::critique::limbs::character=fox::clip=Run::limb_extension":
  value: 0.999999744104515
  breach: true
  faults:
    - { of: b_RightForeArm_07, kind: snap, during: [0.333, 0.375], size: 30.07886 }
  reason: "`b_RightForeArm_07` snaps by 30.08 deg in frames 20 to 23, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=1H_Melee_Attack_Chop::limb_extension":
  value: 0.9999979457863382
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [0.567, 0.6], size: 41.0019 }
    - { of: lowerleg.l, kind: snap, during: [0.633, 0.667], size: 61.7528 }
    - { of: lowerleg.r, kind: snap, during: [0.633, 0.667], size: 67.3979 }
  reason: "`lowerleg.r` snaps by 67.4 deg in frames 19 to 20, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=1H_Melee_Attack_Slice_Diagonal::limb_extension":
  value: 0.9999979437111982
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.4, 0.433], size: 26.18435 }
  reason: "`lowerleg.r` snaps by 26.18 deg in frames 12 to 13, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=1H_Melee_Attack_Slice_Horizontal::limb_extension":
  value: 0.9999979435008152
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [0.233, 0.267], size: 53.98973 }
    - { of: lowerarm.r, kind: snap, during: [0.233, 0.267], size: 46.52911 }
    - { of: lowerarm.r, kind: snap, during: [0.8, 0.833], size: 20.85893 }
    - { of: lowerleg.l, kind: snap, during: [0.2, 0.233], size: 26.59103 }
    - { of: lowerleg.l, kind: snap, during: [0.233, 0.267], size: 26.58874 }
    - { of: lowerleg.r, kind: snap, during: [0.2, 0.233], size: 22.09879 }
  reason: "`lowerarm.l` snaps by 53.99 deg in frames 7 to 8, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=1H_Melee_Attack_Stab::limb_extension":
  value: 0.9999979451790699
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.367, 0.4], size: 33.55705 }
    - { of: lowerleg.r, kind: snap, during: [0.4, 0.433], size: 25.42701 }
  reason: "`lowerleg.l` snaps by 33.56 deg in frames 11 to 12, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=2H_Melee_Attack_Chop::limb_extension":
  value: 0.9999982445595406
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [0.767, 0.8], size: 77.14307 }
  reason: "`lowerarm.l` snaps by 77.14 deg in frames 23 to 24, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=2H_Ranged_Shoot::limb_extension":
  value: 0.9999977974333153
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.267, 0.3], size: 27.5173 }
  reason: "`lowerleg.r` snaps by 27.52 deg in frames 8 to 9, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Block_Attack::limb_extension":
  value: 0.9999980397335342
  breach: true
  faults:
    - { of: lowerarm.r, kind: snap, during: [0.4, 0.433], size: 31.30345 }
    - { of: lowerarm.r, kind: snap, during: [0.5, 0.533], size: 25.67108 }
    - { of: lowerleg.r, kind: snap, during: [0.367, 0.4], size: 25.59209 }
    - { of: lowerleg.r, kind: snap, during: [0.533, 0.567], size: 31.6956 }
  reason: "`lowerleg.r` snaps by 31.7 deg in frames 16 to 17, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Death_A::limb_extension":
  value: 0.9999976862340094
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [0.1, 0.133], size: 35.51426 }
    - { of: lowerarm.l, kind: snap, during: [0.433, 0.467], size: 23.51894 }
    - { of: lowerarm.r, kind: snap, during: [0.067, 0.1], size: 56.69584 }
    - { of: lowerarm.r, kind: snap, during: [0.433, 0.467], size: 36.05814 }
    - { of: lowerleg.l, kind: snap, during: [0.433, 0.467], size: 50.45512 }
    - { of: lowerleg.r, kind: snap, during: [0.133, 0.167], size: 23.27392 }
    - { of: lowerleg.r, kind: snap, during: [0.433, 0.467], size: 30.26276 }
  reason: "`lowerarm.r` snaps by 56.7 deg in frames 2 to 3, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Death_B::limb_extension":
  value: 0.9999978030285634
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [1.433, 1.467], size: 27.08955 }
    - { of: lowerarm.r, kind: snap, during: [0.067, 0.1], size: 35.77506 }
    - { of: lowerleg.l, kind: snap, during: [1.467, 1.5], size: 20.98548 }
  reason: "`lowerarm.r` snaps by 35.78 deg in frames 2 to 3, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Dodge_Backward::limb_extension":
  value: 0.9999966218940223
  breach: true
  faults:
    - { of: lowerarm.r, kind: snap, during: [0.167, 0.2], size: 33.18993 }
  reason: "`lowerarm.r` snaps by 33.19 deg in frames 5 to 6, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Dodge_Left::limb_extension":
  value: 0.9999967171465602
  breach: true
  faults:
    - { of: lowerarm.r, kind: snap, during: [0.033, 0.067], size: 47.12094 }
  reason: "`lowerarm.r` snaps by 47.12 deg in frames 1 to 2, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Dodge_Right::limb_extension":
  value: 0.9999971949112912
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [0.033, 0.067], size: 45.44455 }
  reason: "`lowerarm.l` snaps by 45.44 deg in frames 1 to 2, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Dualwield_Melee_Attack_Slice::limb_extension":
  value: 0.9999983233974287
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [1.033, 1.067], size: 31.15217 }
    - { of: lowerarm.r, kind: snap, during: [0.767, 0.8], size: 46.22873 }
    - { of: lowerarm.r, kind: snap, during: [1, 1.033], size: 21.52714 }
  reason: "`lowerarm.r` snaps by 46.23 deg in frames 23 to 24, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Hit_B::limb_extension":
  value: 0.9999962032465529
  breach: true
  faults:
    - { of: lowerarm.r, kind: snap, during: [0.067, 0.1], size: 46.08376 }
    - { of: lowerarm.r, kind: snap, during: [0.333, 0.367], size: 26.60552 }
  reason: "`lowerarm.r` snaps by 46.08 deg in frames 2 to 3, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Lie_Down::limb_extension":
  value: 0.9999964163128733
  breach: true
  faults:
    - { of: lowerarm.l, kind: snap, during: [1.333, 1.367], size: 25.26073 }
  reason: "`lowerarm.l` snaps by 25.26 deg in frames 40 to 41, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Running_A::limb_extension":
  value: 0.9999977710358854
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.433, 0.467], size: 20.87248 }
  reason: "`lowerleg.r` snaps by 20.87 deg in frames 13 to 14, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Running_Strafe_Left::limb_extension":
  value: 0.9999973266641065
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.333, 0.367], size: 33.43558 }
    - { of: lowerleg.r, kind: snap, during: [0.533, 0.567], size: 23.38791 }
  reason: "`lowerleg.r` snaps by 33.44 deg in frames 10 to 11, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Running_Strafe_Right::limb_extension":
  value: 0.999997393190609
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.133, 0.167], size: 28.67236 }
    - { of: lowerleg.l, kind: snap, during: [0.733, 0.767], size: 36.80078 }
  reason: "`lowerleg.l` snaps by 36.8 deg in frames 22 to 23, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Sit_Floor_Down::limb_extension":
  value: 0.9999963189809163
  breach: true
  faults:
    - { of: lowerarm.r, kind: snap, during: [0.267, 0.3], size: 23.28129 }
    - { of: lowerarm.r, kind: snap, during: [0.333, 0.367], size: 27.37837 }
  reason: "`lowerarm.r` snaps by 27.38 deg in frames 10 to 11, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Throw::limb_extension":
  value: 0.9999978694349787
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.567, 0.6], size: 23.86421 }
  reason: "`lowerleg.r` snaps by 23.86 deg in frames 17 to 18, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Unarmed_Melee_Attack_Punch_A::limb_extension":
  value: 0.9999978515874802
  breach: true
  faults:
    - { of: lowerleg.r, kind: snap, during: [0.667, 0.7], size: 30.17652 }
  reason: "`lowerleg.r` snaps by 30.18 deg in frames 20 to 21, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Walking_A::limb_extension":
  value: 0.9999979338605212
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.3, 0.333], size: 22.04629 }
    - { of: lowerleg.l, kind: snap, during: [0.467, 0.5], size: 60.18397 }
    - { of: lowerleg.r, kind: snap, during: [0.833, 0.867], size: 25.10152 }
    - { of: lowerleg.r, kind: snap, during: [0.967, 1], size: 43.81803 }
  reason: "`lowerleg.l` snaps by 60.18 deg in frames 14 to 15, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Walking_B::limb_extension":
  value: 0.999997966073063
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.467, 0.5], size: 41.29574 }
    - { of: lowerleg.r, kind: snap, during: [1, 1.033], size: 63.49794 }
  reason: "`lowerleg.r` snaps by 63.5 deg in frames 30 to 31, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Walking_Backwards::limb_extension":
  value: 0.9999979299515881
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.567, 0.6], size: 55.91637 }
    - { of: lowerleg.r, kind: snap, during: [0.067, 0.1], size: 36.82688 }
  reason: "`lowerleg.l` snaps by 55.92 deg in frames 17 to 18, against the stop of a straight limb"
"corpus::critique::limbs::character=knight::clip=Walking_C::limb_extension":
  value: 0.9999979326958754
  breach: true
  faults:
    - { of: lowerleg.l, kind: snap, during: [0.533, 0.567], size: 22.79266 }
    - { of: lowerleg.r, kind: snap, during: [1.433, 1.467], size: 28.03267 }
  reason: "`lowerleg.r` snaps by 28.03 deg in frames 43 to 44, against the stop of a straight limb"
"corpus::critique::limbs::character=mannequin::clip=air_jump_anticipation::limb_extension":
  value: 1.0269002480450158
  breach: true
  faults:
    - { of: foot.l, during: [0, 0.1], size: 1.0269 }
    - { of: calf.l, kind: snap, during: [0.1, 0.133], size: 30.81352 }
    - { of: foot.r, during: [0, 0.067], size: 1.008637 }
  reason: "`calf.l` snaps by 30.81 deg in frames 3 to 4, against the stop of a straight limb"
"corpus::critique::limbs::character=mannequin::clip=dash::limb_extension":
  value: 1.0055893265453613
  faults:
    - { of: foot.l, during: [0.333, 0.433], size: 1.005589 }
  reason: "the limb from `thigh.l` to `foot.l` reaches 100.6% of its length at frame 13"
"corpus::critique::limbs::character=mannequin::clip=fight_kick::limb_extension":
  value: 1.0731651887454738
  breach: true
  faults:
    - { of: foot.l, during: [0.8, 0.833], size: 1.073165 }
    - { of: foot.l, during: [0.933, 0.933], size: 1.009027 }
    - { of: calf.l, kind: snap, during: [0.767, 0.8], size: 26.7201 }
    - { of: calf.l, kind: snap, during: [0.833, 0.867], size: 20.25524 }
    - { of: foot.r, during: [0.433, 0.467], size: 1.067363 }
    - { of: calf.r, kind: snap, during: [0.4, 0.433], size: 22.63519 }
    - { of: calf.r, kind: snap, during: [0.467, 0.5], size: 47.68094 }
  reason: "`calf.r` snaps by 47.68 deg in frames 14 to 15, against the stop of a straight limb"
"corpus::critique::limbs::character=mannequin::clip=idle::limb_extension":
  value: 1.029607838124805
  faults:
    - { of: foot.l, during: [0, 1.367], size: 1.029608 }
    - { of: foot.r, during: [0, 1.367], size: 1.014256 }
  reason: "the limb from `thigh.l` to `foot.l` reaches 103% of its length at frame 16"
"corpus::critique::limbs::character=mannequin::clip=air_land::limb_extension":
  value: 1.0269001732312484
  faults:
    - { of: foot.l, during: [0.567, 1.233], size: 1.0269 }
    - { of: foot.r, during: [0.567, 1.233], size: 1.008638 }
  reason: "the limb from `thigh.l` to `foot.l` reaches 102.7% of its length at frame 37"
"corpus::critique::limbs::character=mannequin::clip=air_jump::limb_extension":
  value: 1.3286047177207172
  breach: true
  faults:
    - { of: foot.l, during: [0, 0.1], size: 1.328605 }
    - { of: foot.r, during: [0, 0.1], size: 1.316332 }
    - { of: calf.r, kind: snap, during: [0.1, 0.133], size: 41.5831 }
  reason: "`calf.r` snaps by 41.58 deg in frames 3 to 4, against the stop of a straight limb"
"corpus::critique::limbs::character=mannequin::clip=fight_punch::limb_extension":
  value: 1.066590408072949
  breach: true
  faults:
    - { of: foot.l, during: [0.2, 0.333], size: 1.06659 }
    - { of: calf.l, kind: snap, during: [0.167, 0.2], size: 53.11436 }
    - { of: calf.l, kind: snap, during: [0.333, 0.367], size: 34.60929 }
  reason: "`calf.l` snaps by 53.11 deg in frames 5 to 6, against the stop of a straight limb"
"corpus::critique::limbs::character=mannequin::clip=idle_to_fight::limb_extension":
  value: 1.0268764664559695
  faults:
    - { of: foot.l, during: [0, 0.067], size: 1.026876 }
    - { of: foot.r, during: [0, 0.033], size: 1.008638 }
  reason: "the limb from `thigh.l` to `foot.l` reaches 102.7% of its length at frame 0"
"corpus::critique::limbs::character=mannequin::clip=run::limb_extension":
  value: 1.0860813131256362
  breach: true
  faults:
    - { of: foot.l, during: [0.3, 0.367], size: 1.086081 }
    - { of: calf.l, kind: snap, during: [0.267, 0.3], size: 32.80174 }
    - { of: calf.l, kind: snap, during: [0.367, 0.4], size: 52.09537 }
    - { of: foot.r, during: [0.567, 0.6], size: 1.034394 }
    - { of: calf.r, kind: snap, during: [0.533, 0.567], size: 58.33273 }
  reason: "`calf.r` snaps by 58.33 deg in frames 16 to 17, against the stop of a straight limb"
"corpus::critique::captures::take=07_01::pops":
  value: 1
  faults:
    - { of: LeftToeBase, during: [0.183, 0.2], size: 0.03213668 }
  reason: "`LeftToeBase` jumps 32.14 mm off its path and back in frames 22 to 24"
"corpus::critique::characters::character=robot::clip=Walking::sharp_turns":
  value: 3
  faults:
    - { of: Palm2.R, during: [0.625, 0.625], size: 295.4775 }
    - { of: Palm1.R, during: [0.625, 0.625], size: 295.4775 }
    - { of: Palm3.R, during: [0.625, 0.625], size: 295.4775 }
  reason: "`Palm2.R` turns by 88.4 deg at frame 15, the worst of 3 sharp turns (frame 15)"
"corpus::critique::characters::character=robot::clip=Wave::start_stops":
  value: 3
  faults:
    - { of: Palm2.R, during: [0.458, 0.5], size: 2.441977 }
    - { of: Palm1.R, during: [0.458, 0.5], size: 2.441977 }
    - { of: Palm3.R, during: [0.458, 0.5], size: 2.441977 }
  reason: "`Palm2.R` slows to 33% of its speed, and goes on, in frames 11 to 12, the worst of 3 start-stops (frame 11)"
"corpus::critique::limbs::character=robot::clip=Punch::limb_extension":
  value: 0.9998528122706879
  breach: true
  faults:
    - { of: LowerArm.R, kind: snap, during: [0.208, 0.25], size: 55.48289 }
  reason: "`LowerArm.R` snaps by 55.48 deg in frames 5 to 6, against the stop of a straight limb"
