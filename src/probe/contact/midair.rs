//! The parts of a jump, a fall or a swim that a game plays off the ground.
//!
//! Such a clip is made in place, with the feet hanging through height 0, and the game supplies the lift. The motion
//! alone looks like a body that sinks, so the clip's name must say so too.

use super::feet::{self, Foot};
use crate::base::words::says;
use crate::probe::limbs::anatomy;
use crate::probe::spans::{self, runs};
use crate::probe::{Evidence, Largest, Recording, Refusal};
use crate::schedule::SAME_INSTANT;

const NAMES: &[&str] = &[
    "air", "airborne", "midair", "jump", "jumping", "leap", "fall", "falling", "fly", "flying", "glide", "hover",
    "swim", "swimming",
];

/// A foot stands if it keeps level, and no higher than at rest, to this share of the rig's size and for so many seconds.
const STANDING: (f64, f64) = (0.01, 0.1);

/// In seconds. This near to standing, the body takes off or lands, and the floor is real.
const LANDING: f64 = 0.2;

/// A body whose hips are under this share of their height at rest has gone down, and a floor must hold it.
const DOWN: f64 = 0.5;

#[derive(Default)]
pub struct Midair {
    /// For each sample, or empty.
    aloft: Vec<bool>,
    excused: Vec<usize>,
}

impl Midair {
    /// `run` is the one that is measured. A case that gives the ground, or chooses its frames, is not second-guessed.
    pub fn of(evidence: &Evidence, run: &Recording, has_ground: bool) -> Result<Self, Refusal> {
        let times = run.trace.times();
        let named: Vec<_> = run.rig.clips.iter().map(|clip| says(&clip.name, NAMES)).collect();
        let plays = |&time: &f64| run.timeline.keyed_at(time).clips.iter().any(|playing| named[playing.clip]);
        if has_ground || evidence.chosen || !named.contains(&true) || !times.iter().any(plays) {
            return Ok(Self::default());
        }
        let feet = feet::group(&run.rig, &feet::by_name(&run.rig));
        let mut aloft: Vec<_> = times.iter().map(|time| !feet.is_empty() && plays(time)).collect();
        for foot in &feet {
            // A foot that IK drives may hang from the root, and not from the hips.
            let trunk = run.rig.lineage(foot[0]).chain(anatomy::named(
                &run.rig,
                &Vec::from_iter(0..run.rig.bones.len()),
                anatomy::HIPS,
            ));
            let hips = trunk.map(|bone| (height_at_rest(run, bone), bone)).collect::<Largest<_>>().0;
            for (sample, aloft) in aloft.iter_mut().enumerate() {
                *aloft &= hips.is_some_and(|(at_rest, hips)| height(run, sample, hips) > DOWN * at_rest);
            }
            for [from, to] in standing(run, foot)? {
                aloft[run.samples_between([from - LANDING, to + LANDING])].fill(false);
            }
        }
        Ok(Self { aloft, excused: Vec::new() })
    }

    /// Whether a sample that is too low is in mid-air, and so no fault.
    pub fn excuses(&mut self, sample: usize) -> bool {
        let is_aloft = self.aloft.get(sample) == Some(&true);
        self.excused.extend(is_aloft.then_some(sample));
        is_aloft
    }

    /// What to add to a note. If the whole run is in mid-air, nothing has been shown about the ground.
    pub fn remark(&self, run: &Recording) -> Result<String, Refusal> {
        if self.excused.is_empty() {
            return Ok(String::new());
        }
        if !self.aloft.contains(&false) {
            return Err(Refusal::no_evidence(
                "by its name, and as no foot ever stands, the clip plays in mid-air and has no floor; leave it out, or give `ground`",
            ));
        }
        Ok(format!(", leaving out {} as mid-air", spans::in_words(run, &self.excused)))
    }
}

/// Without the schedule's `root`, if that has any size.
fn height(run: &Recording, sample: usize, bone: usize) -> f64 {
    run.undo_root(sample).ok().flatten().unwrap_or_default().transform_point3(run.trace.position(sample, bone)).y
}

fn height_at_rest(run: &Recording, bone: usize) -> f64 {
    run.rig.rest_world()[bone].translation.y
}

/// The times between which a foot stands.
fn standing(run: &Recording, foot: &Foot) -> Result<Vec<[f64; 2]>, Refusal> {
    let (times, band) = (run.trace.times(), STANDING.0 * run.rig.bounds()?.size());
    let lift = |sample: usize| {
        foot.iter().map(|&joint| height(run, sample, joint) - height_at_rest(run, joint)).fold(f64::MIN, f64::max)
    };
    let lifts: Vec<_> = (0..times.len()).map(lift).collect();
    let end = |sample: usize| times.partition_point(|&time| time < times[sample] + STANDING.1 - SAME_INSTANT);
    let stands = |sample: usize| {
        let is_level = |soon: &[f64]| soon.iter().all(|lift| (lift - lifts[sample]).abs() <= band);
        lifts[sample] <= band && lifts.get(sample..=end(sample)).is_some_and(is_level)
    };
    Ok(runs(0..times.len(), stands).into_iter().map(|run| [times[run.start], times[end(run.end - 1)]]).collect())
}
