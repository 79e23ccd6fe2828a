//! How far a mouth is open or closed through a run, from a morph weight or a bone.

use crate::base::mistake::Mistake;
use crate::base::yaml::Placed;
use crate::base::{maths, selector};
use crate::probe::spans::runs;
use crate::probe::subject::crossing;
use crate::probe::{Recording, Refusal};
use crate::rig::orientation;

/// Morph names in common use, in lower case and without punctuation.
pub const JAW: &[&str] = &["jawopen", "mouthopen", "visemeaa", "fclmtha", "vaa"];
pub const LIPS: &[&str] = &["lipsclosed", "lipsclose", "visemepp", "mouthclose", "mbp", "vpp"];

pub struct Control {
    pub name: String,
    pub bone: usize,
    /// Whether the values are degrees from the rest pose, and not weights.
    pub is_angle: bool,
    values: Vec<f64>,
}

impl Control {
    /// The morph or bone of this name.
    pub fn named(run: &Recording, name: &Placed<String>) -> Result<Self, Refusal> {
        let whole: Vec<_> = run.rig.channels.iter().map(|channel| channel.name.as_str()).collect();
        let short: Vec<_> = (0..whole.len()).map(|channel| run.rig.morph_name(channel)).collect();
        let first = |names: &[&str]| selector::matching(name, names).first().copied();
        match (first(&short).or(first(&whole)), first(&run.trace.bone_names())) {
            (Some(channel), _) => Ok(Self::of_morph(run, channel)),
            (None, Some(bone)) => Ok(Self::of_bone(run, bone)),
            (None, None) => Err(Mistake::unknown("morph or bone", name, [short, run.trace.bone_names()].concat())
                .at(&name.origin)
                .into()),
        }
    }

    /// The first morph with one of these names that moves in the run, or else the first.
    pub fn usual(run: &Recording, names: &[&str]) -> Option<Self> {
        let plain =
            |channel: usize| run.rig.morph_name(channel).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let called = |name: &&str| (0..run.rig.channels.len()).find(|&channel| plain(channel).ends_with(name));
        let found = names.iter().filter_map(called).map(|channel| Self::of_morph(run, channel));
        found.min_by_key(|control| !control.moves())
    }

    pub fn jaw_bone(run: &Recording) -> Option<Self> {
        run.trace
            .bones
            .iter()
            .position(|name| name.to_lowercase().ends_with("jaw"))
            .map(|bone| Self::of_bone(run, bone))
    }

    fn of_morph(run: &Recording, channel: usize) -> Self {
        let values = (0..run.trace.times().len()).map(|sample| run.trace.channel_values(sample)[channel]).collect();
        Self {
            name: run.rig.morph_name(channel).to_owned(),
            bone: run.rig.channels[channel].bone,
            is_angle: false,
            values,
        }
    }

    fn of_bone(run: &Recording, bone: usize) -> Self {
        let at_rest = run.rig.rest_world();
        let rest = orientation(&(run.rig.above(bone, None, at_rest).inverse() * at_rest[bone]));
        let angle = |sample: usize| maths::angle_between(rest, orientation(&run.local(sample, bone))).to_degrees();
        let values = (0..run.trace.times().len()).map(angle).collect();
        Self { name: run.trace.bones[bone].clone(), bone, is_angle: true, values }
    }

    /// By more than rounding, in either unit.
    pub fn moves(&self) -> bool {
        self.values.iter().any(|value| (value - self.values[0]).abs() > 1e-3)
    }

    /// The times between which it is at `level` or more, found between samples.
    pub fn spells(&self, times: &[f64], level: f64) -> Vec<[f64; 2]> {
        let edge = |outside: usize, inside: usize| match outside < times.len() {
            true => crossing(times, |sample| self.values[sample], [outside, inside], level),
            false => times[inside],
        };
        let spells = runs(0..times.len(), |sample| self.values[sample] >= level).into_iter();
        spells.map(|run| [edge(run.start.wrapping_sub(1), run.start), edge(run.end, run.end - 1)]).collect()
    }
}
