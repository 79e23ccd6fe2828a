about: Each invariant of the tuned scene fails when the thing that it guards is taken away.
matrix:
  fault:
    - name: no_secondary_motion
      rig: { preset: none }
      expect:
        - no_interpenetration: { name: tail, part: tail, fails: true }
        - no_interpenetration: { name: scarf, part: scarf, fails: true }
        - no_interpenetration: { name: shrub, part: shrub, fails: true }
    - name: underdamped
      rig: { preset: underdamped }
      expect:
        - settle: { name: tail_settles, part: tail, during: [17s, 24s], max: 1.2s, fails: true }
        - settle: { name: shrub_settles, part: shrub, during: [3.5s, 13s], max: 2.5s, fails: true }
    - name: no_hysteresis
      rig: { set: { parts.tag.hysteresis: 0 } }
      expect:
        - event_rate: { of: tag.contact, fails: true }
    - name: no_stepper
      rig: { set: { parts.leg.*.step: ~ } }
      expect:
        - foot_slip: { bones: "paw.*", per: frame, max: 2.1mm, fails: true }
rig: ${fault.rig}
expect: ${fault.expect}
