//! The `symmetry` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::mirror::{Mirror, Stand};
use super::{anatomy, sides};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Time};
use crate::base::schema::written_as;
use crate::base::selector::Selector;
use crate::base::window::Marks;
use crate::base::yaml::deserialize_from_node;
use crate::probe::subject::Point;
use crate::probe::timing::path::between;
use crate::probe::timing::signal::{Signal, Watched};
use crate::probe::viewpoint::{Space, Viewpoint};
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Refusal,
    Violations,
};
use crate::trace::shell::DEFAULT_SHELL;

/// In seconds: the longest half of a stride that `shift: auto` looks for.
const LONGEST_SHIFT: f64 = 2.0;

/// `shift: auto` tries no more than so many shifts.
const MOST_SHIFTS: usize = 240;

/// Measures the furthest that one side is from mirroring the other.
///
/// The default limit is 1% of the rig's size. `max` asks for sides that match, and `min` forbids twins. The sides are
/// paired by their names (`.L`, `_l`, `Left` and so on), so it cannot see a pair that is named otherwise.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Symmetry {
    /// The bones whose pairs are judged. By default every pair is.
    bones: Option<Selector>,
    /// Morph weights to pair and compare, in place of bones.
    channels: Option<Selector>,
    /// Each side is compared with the other this much later, for a gait. `auto` finds the best shift up to 2 s. The
    /// default is no shift.
    shift: Option<Shift>,
    /// With `world` the mirror stays in the world, with `root` it goes with the root, and with `camera` it stands
    /// upright on the image through the pair's common ancestor. By default that ancestor carries the mirror.
    space: Option<Space>,
    /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion` bone, or
    /// else the highest bone above that is keyed to travel.
    root: Option<Selector>,
}

impl Documented for Symmetry {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length, Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones:",
        "    chest: {}",
        "    arm.L: { parent: chest, at: [20cm, 0, 0], tip: [50cm, 0, 0] }",
        "    arm.R: { parent: chest, at: [-20cm, 0, 0], tip: [-50cm, 0, 0] }",
        "schedule: { drive: { arm.L.turn.z: { 0s: 0, 1s: 30deg }, arm.R.turn.z: { 0s: 0, 1s: -30deg } } }",
        "expect: [symmetry]",
    ];
    const FAULT: [&str; 2] = ["-30deg", "-10deg"];
}

#[derive(Clone, Copy)]
enum Shift {
    Auto,
    By(Time),
}

deserialize_from_node!(Shift, |node| match node.as_text() {
    Some("auto") => Ok(Shift::Auto),
    _ => node.parse().map(Shift::By),
});
written_as!(Shift: "auto", Time);

/// A value on the left, and its fellow on the right as a mirror shows it.
struct Pair([Signal; 2]);

impl Symmetry {
    fn pairs(&self, &Evidence { run, judged, .. }: &Evidence) -> Result<Vec<Pair>, Refusal> {
        let touches = |chosen: &[usize], pair: &[usize; 2]| pair.iter().any(|side| chosen.contains(side));
        if let Some(channels) = &self.channels {
            let (chosen, names) =
                (Watched::chosen_channels(run, channels)?, run.trace.channels.iter().map(String::as_str));
            let pairs = sides::pairs(&names.collect::<Vec<_>>()).into_iter().filter(|pair| touches(&chosen, pair));
            return Ok(pairs.map(|pair| Pair(pair.map(|channel| Signal::of_channel(run, channel)))).collect());
        }
        let (rig, all) = (&run.rig, sides::pairs(&run.trace.bone_names()));
        let chosen = anatomy::chosen(run, self.bones.as_ref())?;
        let (mirror, noise, mut pairs) = (Mirror::between(rig, &all), run.least_motion()?, Vec::new());
        for [left, right] in all.iter().copied().filter(|pair| touches(&chosen, pair)) {
            let trunk = rig.lineage(left).find(|&above| rig.is_within(right, above));
            // No bone of one side can be the root of both.
            let top = rig.lineage(left).take_while(|&above| Some(above) != trunk).last().unwrap_or(left);
            let space = (self.space.unwrap_or_default(), self.root.as_ref());
            let viewpoint = Viewpoint::new(run, space, Point::origin(top), judged[0])?;
            let viewpoint = self.space.map(|_| viewpoint);
            let signal = |bone: usize, offset: DVec3, is_right: bool| {
                let rest = rig.rest_world()[bone];
                let point = Point { bone, own: rest.inverse().transform_point3(rest.translation + offset) };
                let values = mirror.show(run, point, Stand { trunk, viewpoint }, is_right, judged)?;
                Ok::<_, Refusal>(Signal { name: run.trace.bones[bone].clone(), bone: Some(bone), values, noise })
            };
            let has_child =
                rig.bones.iter().enumerate().any(|(child, bone)| bone.parent == Some(left) && chosen.contains(&child));
            let tip = rig.bones[left].tip.map(|tip| rig.rest_world()[left].transform_vector3(tip));
            let shell = DEFAULT_SHELL.min(0.02 * rig.bounds()?.size());
            let ends = tip.map_or_else(|| DVec3::AXES.map(|axis| axis * shell).to_vec(), |tip| vec![tip]);
            for offset in [DVec3::ZERO].into_iter().chain(ends.into_iter().filter(|_| !has_child)) {
                pairs.push(Pair([signal(left, offset, false)?, signal(right, offset.reflect(mirror.normal), true)?]));
            }
        }
        Ok(pairs)
    }
}

/// Visits how far either side is from where the other will be `shift` seconds later, for each pair and sample.
fn for_each_gap<'a>(evidence: &Evidence, pairs: &'a [Pair], shift: f64, mut visit: impl FnMut(f64, &'a Pair, usize)) {
    let times = evidence.run.trace.times();
    for stretch in evidence.stretches() {
        let span = times[stretch.start] - 1e-6..=times[stretch.end - 1] + 1e-6;
        for sample in stretch.clone().filter(|&sample| span.contains(&(times[sample] + shift))) {
            for pair @ Pair([left, right]) in pairs {
                let later = |side: &Signal| {
                    between(&times[stretch.clone()], &side.values[stretch.clone()], times[sample] + shift)
                };
                let gap = left.values[sample].distance(later(right)).max(right.values[sample].distance(later(left)));
                // A side that is scaled to nothing has no place to compare.
                if gap.is_finite() {
                    visit(gap, pair, sample);
                }
            }
        }
    }
}

fn widest<'a>(evidence: &Evidence, pairs: &'a [Pair], shift: f64) -> Option<(f64, (&'a Pair, usize))> {
    let mut widest = Largest::default();
    for_each_gap(evidence, pairs, shift, |gap, pair, sample| widest.offer(gap, (pair, sample)));
    widest.0
}

/// The shift at which the sides are most alike, of those that leave a third of the run to compare.
fn best_shift(evidence: &Evidence, pairs: &[Pair]) -> f64 {
    let times = evidence.run.trace.times();
    let seconds = evidence.stretches().map(|part| times[part.end - 1] - times[part.start]).fold(0.0, f64::max);
    let longest = (seconds * 2.0 / 3.0).min(LONGEST_SHIFT);
    let search = |from: f64, step: f64, count: usize| {
        let shifts =
            (0..=count).map(|index| from + step * index as f64).filter(|shift| (0.0..=longest).contains(shift));
        let gaps = shifts.filter_map(|shift| Some((-widest(evidence, pairs, shift)?.0, shift)));
        gaps.collect::<Largest<_>>().0.map_or(0.0, |(_, shift)| shift)
    };
    let frame = 1.0 / evidence.run.working_rate();
    let coarse = search(0.0, frame, MOST_SHIFTS);
    search(coarse - frame, frame / 8.0, 16)
}

impl Probe for Symmetry {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = if self.channels.is_some() { Dimension::Ratio } else { Dimension::Length };
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(if self.channels.is_some() {
                Amount::Fixed(0.01)
            } else {
                Amount::ShareOfRigSize(0.01)
            })),
            principle: Some(
                "a stride or a reflex is the same on both sides, while a pose that is chosen is never a twin",
            ),
            fix: Some(
                "to match the sides, paste one side's keys flipped; to break twins, offset one side by a frame or two",
            ),
            ..Descriptor::of(dimension)
        }
    }

    fn validate(&self, _: &Marks) -> Result<(), Mistake> {
        match self.bones.is_some() && self.channels.is_some() {
            true => Err(Mistake::new("give `bones` or `channels`, not both")),
            false => Ok(()),
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, pairs) = (evidence.run, self.pairs(evidence)?);
        if pairs.is_empty() {
            return Err(Refusal::no_evidence(
                "no two names differ only as left and right, as `hand.L` and `hand.R` do",
            ));
        }
        let shift = match self.shift {
            None => 0.0,
            Some(Shift::Auto) => best_shift(evidence, &pairs),
            Some(Shift::By(time)) => run.timeline.clock.seconds(time),
        };
        let (value, (Pair([left, right]), sample)) = widest(evidence, &pairs, shift)
            .ok_or_else(|| Refusal::no_evidence("`shift` is longer than what is judged"))?;
        let mut violations = Violations::default();
        let mut series = evidence.series(Course::Worst);
        for_each_gap(evidence, &pairs, shift, |gap, Pair([left, _]), sample| {
            series.raise(sample, gap);
            if evidence.is_over(gap) {
                violations.add_sample(run, &left.name, sample, gap);
            }
        });
        let later =
            if shift == 0.0 { String::new() } else { format!(", with a shift of {}", Dimension::Time.show(shift)) };
        let gap = run.reported(self.describe().dimension).show(value);
        let likely = match self.shift {
            None => "if the sides take turns, as in a walk, add `shift: auto`; if they are meant to differ, give `min`",
            Some(_) => "one side was edited after the other was copied from it",
        };
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let Some((left, right)) = left.bone.zip(right.bone) else { return };
            sketch.joint(left);
            sketch.reference(Form::Point(run.trace.position(sample, right)));
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, left.bone)),
            seen: format!(
                "`{}` gets {gap} from the mirror image of `{}` at frame {}{later}",
                left.name,
                right.name,
                run.frame(sample)
            ),
            likely: Some(likely.to_owned()),
            violations,
            series,
            illustration,
            details: json!({ "shift": shift }),
            ..Measurement::default()
        })
    }
}
