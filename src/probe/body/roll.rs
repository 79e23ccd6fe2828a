//! The `roll` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::ground::{Ground, GroundSpec};
use crate::base::geometry::{Segment, Shape};
use crate::base::maths::{self, median};
use crate::base::quantity::{Amount, Dimension, Distance, FrameRate, MetresPerSecond, Positive, vector};
use crate::base::selector::Selector;
use crate::base::text::rounded;
use crate::base::words::says;
use crate::probe::contact::feet;
use crate::probe::timing::signal::turn_vector;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Illustration, Largest, Limiting, Limits, Measurement,
    Point, Probe, Recording, Refusal, SpanKind, Violations, spans,
};
use crate::rig::orientation;

/// Shares of the radius: how far above the ground the rim still grips, and the least distance worth judging.
const GRIP: f64 = 0.1;
const LEAST_TRAVEL: f64 = 0.01;

/// In seconds. A shorter touch is a bounce, which only a fine sampling would see.
const SHORTEST_ROLL: f64 = 0.1;

/// How many poses a mesh's radius is the median of, so that a squash does not count.
const RADIUS_POSES: usize = 9;

/// Measures the share of a wheel's travel that is a skid.
///
/// The default limit is 5%, and the probe also fails if the wheel's pattern strobes. The bone's origin is the hub. The
/// turn is taken in the world, whichever channel or parent makes it.
///
/// Two poses cannot show more than half a turn. Past that the turn is taken from the distance, and a skid cannot be
/// judged.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Roll {
    /// The wheels. By default they are the bones named wheel or tyre, and a ball that turns.
    bones: Option<Selector>,
    /// `skid` takes how far the rim slides over how far it travels or turns, while it is on the ground for 0.1 s or
    /// more. `strobe` takes the largest turn in one frame, in degrees. `both`, the default, judges both, and its value
    /// is the skid.
    of: Of,
    /// The wheel's radius. By default it comes from the mesh of the bone's name, or else from the hub's height.
    radius: Option<Distance>,
    /// The number of alternating wedges in the pattern, which is twice the number of spokes. The wheel strobes past
    /// 360° / `sectors` a frame. The default is 8.
    sectors: Option<Positive<f64>>,
    /// The frame rate at which the wheel is shown. By default it is the run's.
    rate: Option<FrameRate>,
    /// The ground, as a height or the name of a collider. By default it is at height 0.
    ground: Option<GroundSpec>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The velocity of the ground, for a clip that plays in place. By default the ground is still.
    velocity: [MetresPerSecond; 3],
}

impl Documented for Roll {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio, Dimension::Angle];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { wheel: { at: [0, 0.5, 0] } } }",
        "schedule: { drive: { wheel.at.x: { 0s: 0, 1s: 3.14m }, wheel.turn.z: { 0s: 0, 1s: -360deg } } }",
        "expect: [roll]",
    ];
    const FAULT: [&str; 2] = ["3.14m", "4m"];
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Of {
    #[default]
    Both,
    Skid,
    Strobe,
}

/// From the sample before to `sample`, relative to the ground.
struct Step {
    sample: usize,
    seconds: f64,
    /// The axis, as long as the angle in radians.
    turn: DVec3,
    /// Of the hub, along the ground.
    travel: DVec3,
    up: DVec3,
    /// Of the hub, at the end where it is higher.
    height: f64,
}

struct Wheel {
    bone: usize,
    radius: f64,
    steps: Vec<Step>,
}

#[derive(Default)]
struct Skid {
    travelled: f64,
    rolled: f64,
    /// How far the rim slid over the ground, and how far it might have.
    slid: f64,
    most: f64,
    worst: Largest<usize>,
}

impl Skid {
    fn share(&self) -> f64 {
        if self.most > 0.0 { self.slid / self.most } else { 0.0 }
    }
}

impl Wheel {
    fn grips(&self, step: &Step) -> bool {
        self.radius > 0.0 && step.height <= self.radius * (1.0 + GRIP)
    }

    /// The steps in which it is on the ground for longer than a bounce.
    fn rolling(&self) -> impl Iterator<Item = &Step> {
        let is_brief = |spell: &[Step]| spell.iter().map(|step| step.seconds).sum::<f64>() < SHORTEST_ROLL;
        let spells = self.steps.chunk_by(|a, b| self.grips(a) == self.grips(b));
        spells
            .filter(move |spell| self.grips(&spell[0]) && (spell.len() == self.steps.len() || !is_brief(spell)))
            .flatten()
    }

    /// The wheel as a ball of its radius, its hub's last step, and when it rolls.
    fn illustration(&self, evidence: &Evidence, sample: usize) -> Illustration {
        evidence.illustrate(evidence.run, sample, |sketch| {
            let hub = Segment::point(evidence.run.trace.position(sample, self.bone));
            sketch.path_of(Point::origin(self.bone), sample - 1..sample + 1);
            sketch.subject(Form::Shape(Shape::solid(hub, self.radius)));
            sketch.spans(SpanKind::Touch, &self.rolling().map(|step| step.sample).collect::<Vec<_>>());
        })
    }

    /// Two poses cannot show more than half a turn, but the distance between them can.
    fn is_aliased(&self, step: &Step) -> bool {
        self.grips(step) && step.travel.length() > self.radius * std::f64::consts::PI
    }

    fn degrees_per_second(&self, step: &Step) -> f64 {
        let radians = if self.is_aliased(step) { step.travel.length() / self.radius } else { step.turn.length() };
        radians.to_degrees() / step.seconds
    }

    /// `note` is told how it stands after each step.
    fn skid(&self, mut note: impl FnMut(usize, &Skid)) -> Skid {
        let mut skid = Skid::default();
        for step in self.rolling().filter(|step| !self.is_aliased(step)) {
            let rolled = step.turn.cross(step.up * self.radius);
            skid.travelled += step.travel.length();
            skid.rolled += rolled.length();
            skid.slid += rolled.distance(step.travel);
            skid.most += rolled.length().max(step.travel.length());
            skid.worst.offer(rolled.distance(step.travel) / step.seconds, step.sample);
            note(step.sample, &skid);
        }
        skid
    }
}

impl Roll {
    fn wheels(&self, evidence: &Evidence) -> Result<Vec<Wheel>, Refusal> {
        let run = evidence.run;
        let bones = if self.bones.is_some() { run.bones(self.bones.as_ref())? } else { by_name(run)? };
        let ground = Ground::of(run, self.ground.as_ref(), self.space)?;
        let wheel = |bone: usize| {
            let samples = evidence.stretches().flat_map(|stretch| stretch.skip(1));
            let steps: Vec<_> = samples.filter_map(|sample| self.step(run, &ground, bone, sample)).collect();
            let radius = self.radius.map_or_else(|| radius(run, bone, &steps), |radius| run.resolve(radius.0))?;
            Ok(Wheel { bone, radius, steps })
        };
        bones.into_iter().map(wheel).collect()
    }

    fn step(&self, run: &Recording, ground: &Ground, bone: usize, sample: usize) -> Option<Step> {
        let [from, to] = [sample - 1, sample].map(|sample| run.trace.times()[sample]);
        if to <= from || run.timeline.jumps_between(from, to) {
            return None;
        }
        let (before, after) =
            (ground.carry(sample - 1, sample) * run.trace.pose(sample - 1)[bone], run.trace.pose(sample)[bone]);
        let [start, end] = [before, after].map(|pose| ground.at(sample).approach(&Segment::point(pose.translation)));
        let turn = orientation(&after) * orientation(&before).conjugate();
        let moved = after.translation - before.translation - vector(self.velocity) * (to - from);
        Some(Step {
            sample,
            seconds: to - from,
            turn: turn_vector(turn).map(f64::to_radians),
            travel: moved.reject_from_normalized(end.normal),
            up: end.normal,
            height: start.gap.max(end.gap),
        })
    }

    fn strobe_limit(&self) -> f64 {
        360.0 / self.sectors.map_or(8.0, f64::from)
    }

    /// The largest turn in one displayed frame, in degrees.
    fn strobe(
        &self,
        evidence @ &Evidence { run, .. }: &Evidence,
        wheels: &[Wheel],
        most: f64,
    ) -> Result<Measurement, Refusal> {
        let rate = self.rate.map_or(run.timeline.clock.frames_in(1.0), f64::from);
        let turns = wheels.iter().flat_map(|wheel| {
            wheel.steps.iter().map(move |step| (wheel.degrees_per_second(step) / rate, (wheel, step.sample)))
        });
        let mut series = evidence.series(Course::Worst);
        let turns = turns.inspect(|&(degrees, (_, sample))| series.raise(sample, degrees));
        let (value, (wheel, sample)) = turns.collect::<Largest<_>>().or_refuse("a turn needs two samples in a row")?;
        let mut violations = Violations::default();
        for wheel in wheels {
            let turns = wheel.steps.iter().map(|step| (wheel.degrees_per_second(step) / rate, step.sample));
            for (degrees, sample) in turns.filter(|&(degrees, _)| degrees > most) {
                violations.add_sample(run, &run.trace.bones[wheel.bone], sample, degrees);
            }
        }
        let is_over = |step: &&Step| wheel.degrees_per_second(step) / rate > self.strobe_limit();
        let over: Vec<_> = wheel.steps.iter().filter(is_over).map(|step| step.sample).collect();
        let mut seen = format!(
            "`{}` turns {} in one frame at {} fps, at frame {}",
            run.trace.bones[wheel.bone],
            Dimension::Angle.show(value),
            rounded(rate),
            run.frame(sample)
        );
        if !over.is_empty() {
            let (limit, frames) = (Dimension::Angle.show(self.strobe_limit()), spans::in_words(run, &over));
            seen += &format!("; past {limit} its pattern seems to stand still or run backwards, on {frames}");
        }
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(wheel.bone))),
            seen,
            violations,
            natural_max: Some(self.strobe_limit()),
            series,
            illustration: wheel.illustration(evidence, sample),
            details: json!({ "turn": value, "radius": wheel.radius, "strobes": spans::frame_ranges(run, &over) }),
            ..Measurement::default()
        })
    }

    fn skid(&self, evidence @ &Evidence { run, .. }: &Evidence, wheels: &[Wheel]) -> Result<Measurement, Refusal> {
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for wheel in wheels {
            let (skid, name) = (wheel.skid(|_, _| {}), &run.trace.bones[wheel.bone]);
            let is_aliased = wheel.steps.iter().any(|step| wheel.is_aliased(step));
            let why = if wheel.rolling().next().is_none() {
                "never rolls on the ground; give `ground` or `radius`"
            } else if !is_aliased && skid.travelled < LEAST_TRAVEL * wheel.radius {
                "does not travel; for a clip played in place, give the ground's `velocity`, or `of: strobe`"
            } else {
                let share = skid.share();
                if evidence.is_over(share) {
                    violations.add(name, evidence.judged_times(), share);
                }
                worst.offer(share, (wheel, skid));
                continue;
            };
            // A spare wheel is named like the others.
            if self.bones.is_some() || wheels.len() == 1 {
                return Err(Refusal::no_evidence(format!("`{name}` {why}")));
            }
        }
        let (value, (wheel, Skid { travelled, rolled, slid, worst, .. })) =
            worst.or_refuse("no wheel travels on the ground; give `ground`, its `velocity`, or `of: strobe`")?;
        let [travel, turns, radius, slide] =
            [travelled, rolled, wheel.radius, slid].map(|metres| run.reported(Dimension::Length).show(metres));
        let mut series = evidence.series(Course::SoFar);
        if evidence.illustrates {
            wheel.skid(|sample, so_far| series.set(sample, so_far.share()));
        }
        let seen = worst.0.map(|(_, sample)| {
            let (name, frames) = (&run.trace.bones[wheel.bone], run.frames(sample - 1, sample));
            format!("`{name}` travels {travel} and, with a radius of {radius}, turns enough for {turns}; it slides {slide}, fastest on {frames}")
        });
        Ok(Measurement {
            value,
            at: worst.0.map(|(_, sample)| run.spot(sample, Some(wheel.bone))),
            seen: seen.unwrap_or_else(|| "the samples are too far apart to show whether it skids".to_owned()),
            violations,
            series,
            illustration: worst.0.map(|(_, sample)| wheel.illustration(evidence, sample)).unwrap_or_default(),
            details: json!({ "radius": wheel.radius, "travelled": travelled, "rolled": rolled, "slid": slid }),
            ..Measurement::default()
        })
    }
}

fn by_name(run: &Recording) -> Result<Vec<usize>, Refusal> {
    let feet = feet::by_name(&run.rig);
    let is_wheel = |bone: &usize| {
        let says = |vocabulary: &[&str]| says(&run.trace.bones[*bone], vocabulary);
        // A plain ball shows no turn, so it is often given none.
        let facing = |sample: usize| orientation(&run.trace.pose(sample)[*bone]);
        let turns =
            || (1..run.trace.times().len()).any(|sample| maths::angle_between(facing(0), facing(sample)) > 1e-3);
        let rolls = says(&["wheel", "wheels", "tyre", "tire"]) || says(&["ball"]) && !feet.contains(bone) && turns();
        rolls && !says(&["steering", "eye"])
    };
    let named: Vec<_> = (0..run.trace.bones.len()).filter(is_wheel).collect();
    // A group or a mount above a wheel is often named after it, and does not turn.
    let holds_another = |bone: usize| named.iter().any(|&other| run.rig.is_below(other, bone));
    let wheels: Vec<_> = named.iter().copied().filter(|&bone| !holds_another(bone)).collect();
    match wheels.is_empty() {
        true => Err(Refusal::no_evidence("no bone is named like a wheel, and no ball turns; choose one with `bones`")),
        false => Ok(wheels),
    }
}

/// How far the mesh of the bone's name reaches from the axle; or, with no such mesh, the hub's usual height.
fn radius(run: &Recording, bone: usize, steps: &[Step]) -> Result<f64, Refusal> {
    let axle = |step: &Step| step.up.cross(step.travel).try_normalize().or(step.turn.try_normalize());
    let moving: Vec<_> = steps.iter().filter_map(|step| Some((step.sample, axle(step)?))).collect();
    let mut reaches = Vec::new();
    for &(sample, axle) in moving.iter().step_by(moving.len().div_ceil(RADIUS_POSES).max(1)) {
        let (hub, meshes) =
            (run.trace.position(sample, bone), run.meshes_at(sample, |name| name == run.trace.bones[bone])?);
        let vertices = meshes.iter().flat_map(|mesh| &mesh.vertices);
        reaches.extend(vertices.map(|vertex| (*vertex - hub).reject_from_normalized(axle).length()).reduce(f64::max));
    }
    let heights = || steps.iter().map(|step| step.height);
    let lowest = heights().fold(f64::INFINITY, f64::min);
    let usual_height = || median(heights().filter(|&height| height <= 1.5 * lowest).collect());
    Ok(median(reaches).or_else(usual_height).unwrap_or(0.0))
}

impl Probe for Roll {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = if self.of == Of::Strobe { Dimension::Angle } else { Dimension::Ratio };
        Descriptor {
            limits: Limiting::Usual(if self.of == Of::Strobe {
                Limits::NONE
            } else {
                Limits::at_most(Amount::Fixed(0.05))
            }),
            principle: Some(
                "rolling: the angle is the distance over the radius, and the eye must be able to follow it",
            ),
            fix: Some(
                "for a skid, drive the turn from the travel; for strobing, slow down, blur, or use fewer sectors",
            ),
            ..Descriptor::of(dimension)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let wheels = self.wheels(evidence)?;
        let given = evidence.max.filter(|_| self.of == Of::Strobe);
        let strobe = self.strobe(evidence, &wheels, given.unwrap_or(self.strobe_limit()))?;
        if self.of == Of::Strobe {
            return match strobe.value > 1e-6 {
                true => Ok(strobe),
                false => Err(Refusal::no_evidence("nothing turns")),
            };
        }
        let mut skid = self.skid(evidence, &wheels)?;
        let is_aliased = wheels.iter().any(|wheel| wheel.steps.iter().any(|step| wheel.is_aliased(step)));
        if self.of == Of::Both && strobe.value > self.strobe_limit() {
            skid.breach = Some(strobe.seen);
            for strobe in strobe.violations.into_vec() {
                skid.violations.add_breach("strobe", &strobe.of, strobe.times, strobe.size);
            }
        } else if is_aliased {
            return Err(Refusal::no_evidence("a wheel should turn more than half a turn between samples; raise `fps`"));
        }
        skid.details["turn"] = strobe.value.into();
        Ok(skid)
    }
}
