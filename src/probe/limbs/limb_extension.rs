//! The `limb_extension` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::anatomy;
use crate::base::quantity::{Amount, Degrees, Dimension, FrameRate, Positive};
use crate::base::selector::Selector;
use crate::base::words::says;
use crate::probe::camera::shot;
use crate::probe::timing::path::{angle, between, frame_times};
use crate::probe::viewpoint::Space;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Form, Largest, Limiting, Limits, Measurement, Probe,
    Recording, Refusal, Violations,
};
use crate::rig::Rig;

const STRETCHED: f64 = 1.001;
const STRAIGHT: f64 = 0.99;

/// A pop is a change of bend of over so many degrees in a frame, on a limb that reaches this far.
const POP: f64 = 20.0;
const NEARLY_STRAIGHT: f64 = 0.97;

/// A joint has locked if it is this near to straight, and then changes by under this share of the pop.
const LOCKED: (f64, f64) = (0.998, 0.1);

/// The two links of an arm or a leg are within this factor of each other.
const ALIKE: f64 = 2.5;

/// Measures a limb's reach over its length.
///
/// The default limit is 1.001; give `max: 99%` for a limb that should stay bent. The value is the distance from the
/// limb's first joint to its last, over its links' lengths at rest, with any scale above it taken out.
///
/// Whatever the reach, it also fails if a joint snaps into or out of a dead stop at the straight.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LimbExtension {
    /// The joints of a limb, or just the last of three. By default they are the hands and the feet.
    bones: Option<Selector>,
    /// The most that a joint may bend in a frame, into or out of a dead stop at the straight. The default is 20°.
    pop: Option<Positive<Degrees>>,
    /// The frames in a second at which the motion is judged. By default it is the clip's own rate, if it was baked at
    /// 20 to 30 fps, and otherwise 24.
    rate: Option<FrameRate>,
    /// Whether any bend of over `pop` counts on a limb that is 97% extended, as one in a run is. The default is
    /// `false`.
    strict: bool,
    /// With `camera`, what lies along the line of sight does not count. `world`, the default, and `root` are the same
    /// here.
    space: Space,
}

impl Documented for LimbExtension {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { thigh: {}, shin: { parent: thigh, at: [0, -40cm, 30cm] }, foot: { parent: shin, at: [0, -40cm, -30cm] } }",
        "schedule: { drive: { thigh.scale.y: { 0s: 1, 1s: 1.1 } } }",
        "expect: [limb_extension]",
    ];
    const FAULT: [&str; 2] = ["1.1", "1.5"];
}

/// Three joints or more, from the top down.
struct Limb(Vec<usize>);

/// A limb at one sample.
#[derive(Clone, Copy)]
struct Posture {
    sample: usize,
    reach: f64,
    /// These two are as the space shows them.
    seen_reach: f64,
    seen_bend: f64,
}

impl Limb {
    fn ending_at(rig: &Rig, end: usize) -> Option<Self> {
        let joints: Vec<_> = rig.lineage(end).take(3).collect();
        (joints.len() == 3).then(|| Self(joints.into_iter().rev().collect()))
    }

    fn lengths(&self, rig: &Rig) -> Vec<f64> {
        let rest = |joint: usize| rig.rest_world()[joint].translation;
        self.0.windows(2).map(|link| rest(link[0]).distance(rest(link[1]))).collect()
    }

    /// With any scale on the bones above the limb taken out, on every axis. That takes out the root too, so
    /// only the camera's space differs: it hides what lies along the line of sight.
    fn at(&self, run: &Recording, length: f64, sample: usize, space: Space) -> Result<Option<Posture>, Refusal> {
        let (rig, pose, joints) = (&run.rig, run.trace.pose(sample), &self.0);
        let above = rig.above(joints[0], run.timeline.root_at(run.trace.times()[sample]), pose);
        let unscaled = rig.above(joints[0], None, rig.rest_world()).matrix3 * above.matrix3.inverse();
        let last = joints.len() - 1;
        let measure = |hidden: DVec3| {
            let span = |from: usize, to: usize| {
                (unscaled * (pose[joints[to]].translation - pose[joints[from]].translation))
                    .reject_from_normalized(hidden)
            };
            (span(0, last).length() / length, angle(span(0, 1), span(last - 1, last)))
        };
        let (reach, bend) = measure(DVec3::ZERO);
        let (seen_reach, seen_bend) = match space {
            Space::Camera => {
                let sight = shot::line_of_sight(&shot::view(run, sample)?, pose[joints[0]].translation);
                let Some(sight) = sight else { return Err(shot::behind(run, joints[0], sample)) };
                measure((unscaled * sight).normalize_or_zero())
            }
            Space::World | Space::Root => (reach, bend),
        };
        // Seen end on, the least bend fills the image, and is no snap.
        Ok(unscaled.is_finite().then_some(Posture { sample, reach, seen_reach, seen_bend: seen_bend.min(bend) }))
    }
}

impl LimbExtension {
    fn limbs(&self, run: &Recording) -> Result<Vec<Limb>, Refusal> {
        let rig = &run.rig;
        if self.bones.is_some() {
            let (chosen, rounding) = (run.bones(self.bones.as_ref())?, run.least_motion()? / run.root_scale());
            let limb = |end: usize| {
                let mut joints: Vec<_> = rig.lineage(end).filter(|joint| chosen.contains(joint)).collect();
                joints.reverse();
                let limb = if joints.len() == 1 { Limb::ending_at(rig, end) } else { Some(Limb(joints)) };
                limb.filter(|limb| limb.0.len() >= 3 && limb.lengths(rig).iter().all(|&length| length > rounding))
                    .ok_or_else(|| {
                        let name = &run.trace.bones[end];
                        Refusal::no_evidence(format!(
                            "`{name}` ends no limb: choose three joints that lie apart, or only the last"
                        ))
                    })
            };
            let is_end = |&bone: &usize| !chosen.iter().any(|&other| rig.is_below(other, bone));
            return chosen.iter().copied().filter(is_end).map(limb).collect();
        }
        let shown = anatomy::shown(run)?;
        let ends = [anatomy::HANDS, anatomy::FEET].map(|names| anatomy::named(rig, &shown, names)).concat();
        let rounding = run.least_motion()? / run.root_scale();
        // A foot that IK drives may hang from the root, and so be the end of nothing.
        let is_limb = |limb: &Limb| {
            let lengths = limb.lengths(rig);
            let in_trunk =
                |&joint: &usize| says(&rig.bones[joint].name, &["root", "hips", "pelvis", "body", "armature"]);
            lengths[0] > rounding
                && lengths[0] < ALIKE * lengths[1]
                && lengths[1] < ALIKE * lengths[0]
                && !limb.0.iter().any(in_trunk)
        };
        Ok(ends.into_iter().filter_map(|end| Limb::ending_at(rig, end)).filter(is_limb).collect())
    }

    /// The times and the size of each pop in an unbroken stretch.
    fn pops(&self, run: &Recording, postures: &[Posture]) -> Vec<([f64; 2], f64)> {
        let times: Vec<_> = postures.iter().map(|posture| run.trace.times()[posture.sample]).collect();
        let frames = frame_times(&times, self.rate.map_or_else(|| run.working_rate(), f64::from));
        let on_frames = |of: fn(&Posture) -> f64| {
            let values: Vec<_> = postures.iter().map(of).collect();
            frames.iter().map(|&time| between(&times, &values, time)).collect::<Vec<_>>()
        };
        let (reaches, bends) = (on_frames(|posture| posture.reach), on_frames(|posture| posture.seen_bend));
        let change = |step: usize| Some((bends.get(step.checked_add(1)?)? - bends[step]).abs());
        let pop = |step: usize| {
            let degrees = change(step).filter(|&degrees| degrees > self.pop.map_or(POP, f64::from))?;
            // A stride swings a knee this fast too, but through the straight, and never into a dead stop there.
            let (straight, beside) =
                if bends[step + 1] < bends[step] { (step + 1, step + 1) } else { (step, step.wrapping_sub(1)) };
            let locks = reaches[straight] > LOCKED.0 && change(beside).is_some_and(|next| next < LOCKED.1 * degrees);
            let is_pop = if self.strict { reaches[step].max(reaches[step + 1]) > NEARLY_STRAIGHT } else { locks };
            is_pop.then_some(([frames[step], frames[step + 1]], degrees))
        };
        (0..frames.len()).filter_map(pop).collect()
    }
}

impl Probe for LimbExtension {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(STRETCHED))),
            catches: &[(Flaw::Stretch, 2)],
            principle: Some("weight: a knee or an elbow eases into the straight, and a limb keeps its length"),
            fix: Some(
                "keep the IK target within 99% of the limb's reach, by moving the hips or the shoulder with it, or use soft IK",
            ),
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, limbs) = (evidence.run, self.limbs(evidence.run)?);
        let (mut furthest, mut worst_pop, mut details) = (Largest::default(), Largest::default(), Vec::new());
        let mut violations = Violations::default();
        let mut series = evidence.series(Course::Worst);
        for limb in &limbs {
            let (length, mut reaches, mut pops) = (limb.lengths(&run.rig).iter().sum(), Vec::new(), Vec::new());
            let postures =
                evidence.judged.iter().filter_map(|&sample| limb.at(run, length, sample, self.space).transpose());
            for stretch in postures.collect::<Result<Vec<_>, _>>()?.chunk_by(|a, b| a.sample + 1 == b.sample) {
                pops.extend(self.pops(run, stretch));
                reaches.extend(stretch.iter().map(|posture| (posture.sample, posture.seen_reach)));
            }
            for &(sample, reach) in &reaches {
                furthest.offer(reach, (limb, sample));
                series.raise(sample, reach);
                if evidence.is_over(reach) {
                    violations.add_sample(run, &run.trace.bones[limb.0[limb.0.len() - 1]], sample, reach);
                }
            }
            for &(times, degrees) in &pops {
                worst_pop.offer(degrees, (limb, times));
                violations.add_breach("snap", &run.trace.bones[limb.0[1]], times, degrees);
            }
            let frames_over = |least: f64| {
                reaches
                    .iter()
                    .filter(|(_, reach)| *reach >= least)
                    .map(|&(sample, _)| run.frame(sample))
                    .collect::<Vec<_>>()
            };
            let pop = |&(times, degrees): &([f64; 2], f64)| json!({ "frames": times.map(|time| run.frame_at(time)), "angle": degrees });
            details.push(json!({
                "joints": limb.0.iter().map(|&joint| &run.trace.bones[joint]).collect::<Vec<_>>(),
                "length": length,
                "straight": frames_over(STRAIGHT),
                "stretched": frames_over(STRETCHED),
                "pops": pops.iter().map(pop).collect::<Vec<_>>(),
            }));
        }
        let (value, (limb, sample)) =
            furthest.or_refuse("no hand or foot ends a limb; choose its joints with `bones`")?;
        let [top, end] = [limb.0[0], limb.0[limb.0.len() - 1]];
        let breach = worst_pop.0.map(|(degrees, (limb, times))| {
            let (joint, degrees) = (&run.trace.bones[limb.0[1]], Dimension::Angle.show(degrees));
            format!(
                "`{joint}` snaps by {degrees} in {}, against the stop of a straight limb",
                run.frames_between(times)
            )
        });
        let [top_name, end_name] = [top, end].map(|joint| &run.trace.bones[joint]);
        let reach = Dimension::Ratio.show(value);
        let illustration = evidence.illustrate(run, sample, |sketch| {
            sketch.joint(end);
            sketch.subject(Form::Path(limb.0.iter().map(|&joint| run.trace.position(sample, joint)).collect()));
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(end))),
            seen: format!(
                "the limb from `{top_name}` to `{end_name}` reaches {reach} of its length at frame {}",
                run.frame(sample)
            ),
            likely: Some(
                "an IK target out of reach, with stretch turned on; or keys on the joints' positions".to_owned(),
            ),
            breach,
            violations,
            series,
            illustration,
            details: json!({ "limbs": details }),
            ..Measurement::default()
        })
    }
}
