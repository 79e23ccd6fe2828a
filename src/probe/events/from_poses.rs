//! A part's events as its poses show them, for engines that report none. Anything that happens and
//! is undone between two samples is missed.

use crate::probe::contact::detect::Detector;
use crate::probe::space::gaps::{Encounter, Limb, Obstacle, TOUCH};
use crate::probe::{Recording, Refusal};
use crate::rig::orientation;
use crate::rig::physics::{Hinge, Part, PartKind};

/// How far, in metres, a part must leave a collider before it can touch it anew.
const RELEASE: f64 = 0.005;

/// The kind of event that a part can have.
pub fn kind(part: &Part) -> Option<&'static str> {
    match part.kind {
        PartKind::Hinge(_) => Some("stop"),
        PartKind::Leg(_) => Some("touchdown"),
        _ => (!part.hits.is_empty()).then_some("contact"),
    }
}

pub fn times(run: &Recording, part: &Part) -> Result<Vec<f64>, Refusal> {
    Ok(match &part.kind {
        PartKind::Hinge(hinge) => stops(run, part.bones[0], hinge),
        PartKind::Leg(_) => {
            let foot = [part.bones[part.bones.len() - 1..].to_vec()];
            let landings = Detector::default().contacts(run, &foot)?.into_iter().map(|contact| contact.samples.start);
            landings.filter(|&sample| sample > 0).map(|sample| run.trace.times()[sample]).collect()
        }
        _ => part.hits.iter().flat_map(|&collider| contacts(run, part, collider)).collect(),
    })
}

/// The part's gap to a collider at each sample.
fn gaps(run: &Recording, part: &Part, collider: usize) -> impl Iterator<Item = f64> {
    let limbs = Limb::all(run, &part.bones, part.radius);
    (0..run.trace.times().len()).map(move |sample| {
        let gaps = limbs
            .iter()
            .map(|limb| Encounter::at(run, run.trace.pose(sample), limb, &Obstacle::Collider(collider)).gap);
        gaps.fold(f64::INFINITY, f64::min) / run.root_scale()
    })
}

pub fn ever_touches(run: &Recording, part: &Part) -> bool {
    part.hits.iter().any(|&collider| gaps(run, part, collider).any(|gap| gap <= TOUCH))
}

fn contacts(run: &Recording, part: &Part, collider: usize) -> Vec<f64> {
    let mut touching = None;
    let onset = |(gap, &time): (f64, &f64)| {
        let before = touching.replace(gap <= if touching == Some(true) { RELEASE } else { TOUCH });
        (before == Some(false) && touching == Some(true)).then_some(time)
    };
    gaps(run, part, collider).zip(run.trace.times()).filter_map(onset).collect()
}

/// A hinge that is within one step of a stop, and then turns back or loses speed at once, struck it.
fn stops(run: &Recording, bone: usize, hinge: &Hinge) -> Vec<f64> {
    let times = run.trace.times();
    let mut angles: Vec<f64> = Vec::with_capacity(times.len());
    for sample in 0..times.len() {
        let local = orientation(&run.local(sample, bone));
        let turn = run.rig.bones[bone].rest.turn.quaternion().inverse() * local;
        let angle = 2.0 * crate::base::maths::atan2(turn.xyz().dot(hinge.axis), turn.w);
        let whole_turns = ((angles.last().unwrap_or(&0.0) - angle) / std::f64::consts::TAU).round();
        angles.push(angle + whole_turns * std::f64::consts::TAU);
    }
    let speed = |from: usize| (angles[from + 1] - angles[from]) / (times[from + 1] - times[from]);
    let mut knocks: Vec<f64> = Vec::new();
    for sample in 1..times.len().saturating_sub(1) {
        let (arriving, step) = (speed(sample - 1), times[sample + 1] - times[sample]);
        let until_stop = (hinge.limits[usize::from(arriving > 0.0)] - angles[sample]) / arriving;
        let struck = arriving.abs() > 0.01 && until_stop <= step && speed(sample) / arriving < 0.9;
        if struck && knocks.last().is_none_or(|&last| last < times[sample - 1]) {
            knocks.push(times[sample] + until_stop.max(0.0));
        }
    }
    knocks
}
