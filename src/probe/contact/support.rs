//! A foot against what it stands on: a floor that moves, and turning on the spot.

use super::detect::Contact;
use super::feet::Foot;
use crate::base::maths::atan2;
use crate::base::quantity::Dimension;
use crate::base::selector::Selector;
use crate::probe::{Largest, Recording, Refusal, Violations};
use crate::rig::orientation;

/// The run as it would be if this bone stayed where it starts, and all else kept its place against it.
pub fn seen_from(run: &Recording, support: &Selector, feet: &[Foot]) -> Result<Recording, Refusal> {
    let [bone] = run.bones(Some(support))?[..] else { return Err(Refusal::no_evidence("`on` matches several bones")) };
    if feet.iter().all(|foot| foot.contains(&bone)) {
        return Err(Refusal::no_evidence("`on` is the foot itself, and not what it stands on"));
    }
    let back = |sample: usize| *run.trace.world(0, bone) * run.trace.world(sample, bone).inverse();
    if let Some(sample) = (0..run.trace.times().len()).find(|&sample| !back(sample).is_finite()) {
        let name = &run.trace.bones[bone];
        return Err(Refusal::no_evidence(format!("`{name}` has no place or size at frame {}", run.frame(sample))));
    }
    let (rig, timeline, trace) = (run.rig.clone(), run.timeline.clone(), run.trace.moved_by(back));
    Ok(Recording { rig, timeline, trace, plant: run.plant, slot_history: None, player: None })
}

/// Describes the standing foot that turns furthest about the vertical, if that is over `most` degrees.
pub fn spin(run: &Recording, contacts: &[Contact], most: f64, violations: &mut Violations) -> Option<String> {
    let mut furthest = Largest::default();
    for contact in contacts {
        let facing = |sample: usize| orientation(run.trace.world(sample, contact.bone));
        let turned = |sample: usize| {
            let turn = facing(sample) * facing(contact.samples.start).conjugate();
            2.0 * atan2(turn.y.abs(), turn.w.abs()).to_degrees()
        };
        let degrees = contact.samples.clone().map(turned).fold(0.0, f64::max);
        if degrees > most {
            furthest.offer(degrees, contact);
            violations.add_breach("spin", &run.trace.bones[contact.bone], run.times_of(&contact.samples), degrees);
        }
    }
    let (degrees, Contact { bone, samples, .. }) = furthest.0?;
    let (name, frames) = (&run.trace.bones[*bone], run.frames(samples.start, samples.end - 1));
    Some(format!("`{name}` spins {} during a contact in {frames}", Dimension::Angle.show(degrees)))
}
