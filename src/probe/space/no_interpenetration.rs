//! The `no_interpenetration` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::gaps::{Encounter, Limb, Obstacle, TOUCH};
use crate::base::quantity::{Amount, Dimension, Metres, NonNegative};
use crate::base::schema::alias;
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement, Need, Probe, Reads,
    Recording, Refusal, Values, Violations, spans,
};
use crate::trace::Frame;

const GROUND: &str = "ground";

/// Measures the smallest signed gap between bones and obstacles.
///
/// The default limit is at least -1 mm. Each bone is a capsule from its origin to its chosen children and its tip. Gaps
/// are taken at every step that the engine takes, recorded or not, and on the straight line between steps, except
/// across a teleport or reset. The `keyframes` engine is looked at eight times a frame.
///
/// It cannot see meshes. A bone that swings fast round an obstacle, in an engine with long steps, may be reported as
/// cutting the corner, or miss a small obstacle on its arc; the schedule's `substeps` cures both.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = alias("parts", "part"))]
pub struct NoInterpenetration {
    /// The parts or springs to judge, each by itself. By default they are every part but the legs, or the whole rig if
    /// it has none.
    #[serde(alias = "parts")]
    part: Option<Selector>,
    /// Bones to judge together, in place of parts.
    bones: Option<Selector>,
    /// Colliders, other parts, or `ground`, which is at y = 0. By default they are the part's `hits`; for `bones`, they
    /// are every collider that the bones do not carry.
    against: Option<Selector>,
    /// The radius of the bones. By default it is the part's.
    radius: Option<NonNegative<Metres>>,
    /// If this is `true`, the run is no evidence unless something comes within 1 mm. The default is `false`.
    touches: bool,
}

impl Documented for NoInterpenetration {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { arm: { at: [0, 50cm, 0], tip: [1m, 0, 0] } } }",
        "schedule: { drive: { arm.turn.z: { 0s: 0, 1s: -20deg } } }",
        "expect: [no_interpenetration: { bones: arm, radius: 5cm, against: ground }]",
    ];
    const FAULT: [&str; 2] = ["20deg", "40deg"];
}

struct Pair<'a> {
    limb: Limb,
    obstacle: Obstacle,
    obstacle_name: &'a str,
}

/// How one pair has fared so far.
#[derive(Default)]
struct Record {
    last: Option<Encounter>,
    /// The negated gap, with its sample and, if it is on the way to that, the share of the way.
    nearest: Largest<(usize, Option<f64>)>,
}

impl NoInterpenetration {
    fn obstacles<'a>(&self, run: &'a Recording, subject: &Subject) -> Result<Vec<(Obstacle, &'a str)>, Refusal> {
        let physics = &run.rig.physics;
        let collider = |index: usize| (Obstacle::Collider(index), &*physics.colliders[index].name);
        let Some(against) = &self.against else {
            let hits = subject.part.map(|part| &part.hits).filter(|hits| !hits.is_empty() || self.part.is_none());
            let apart =
                |&index: &usize| !physics.colliders[index].bone.is_some_and(|bone| subject.bones.contains(&bone));
            return Ok(hits
                .cloned()
                .unwrap_or_else(|| (0..physics.colliders.len()).filter(apart).collect())
                .into_iter()
                .map(collider)
                .collect());
        };
        let names = [physics.collider_names(), physics.part_names(), vec![GROUND]].concat();
        let mut obstacles = Vec::new();
        for index in against.choose_among("collider or part", &names).map_err(Refusal::no_evidence)? {
            match index.checked_sub(physics.colliders.len()).map(|part| physics.parts.get(part)) {
                None => obstacles.push(collider(index)),
                Some(None) => obstacles.push((Obstacle::Ground, GROUND)),
                Some(Some(part)) if part.bones.iter().any(|bone| subject.bones.contains(bone)) => {}
                Some(Some(part)) => obstacles.extend(
                    Limb::all(run, &part.bones, part.radius)
                        .into_iter()
                        .map(|limb| (Obstacle::Limb(limb), &*part.name)),
                ),
            }
        }
        Ok(obstacles)
    }

    fn pairs<'a>(&self, run: &'a Recording) -> Result<Vec<Pair<'a>>, Refusal> {
        let mut pairs = Vec::new();
        for subject in Subject::choose(run, self.part.as_ref(), self.bones.as_ref())? {
            let owner = |limb: &Limb| {
                subject.part.or_else(|| run.rig.physics.parts.iter().find(|part| part.bones.contains(&limb.start.bone)))
            };
            let obstacles = self.obstacles(run, &subject)?;
            for limb in Limb::all(run, &subject.bones, 0.0) {
                let limb = Limb {
                    radius: self.radius.map(f64::from).or(owner(&limb).map(|part| part.radius)).unwrap_or(0.0),
                    ..limb
                };
                pairs.extend(obstacles.iter().map(|&(obstacle, obstacle_name)| Pair { limb, obstacle, obstacle_name }));
            }
        }
        Ok(pairs)
    }
}

impl Probe for NoInterpenetration {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(-TOUCH))),
            values: Values::Signed,
            reads: Reads::Passes,
            need: Need::EveryStep,
            catches: &[(Flaw::Sink, 2)],
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, stretches) = evidence.finely();
        let (times, pairs) = (run.trace.times(), self.pairs(run)?);
        let nothing =
            || Refusal::no_evidence("there is nothing to hit; give the part `hits`, or name obstacles in `against`");
        let mut records: Vec<_> = pairs.iter().map(|_| Record::default()).collect();
        let (mut known, mut violations) = (f64::INFINITY, Violations::default());
        let mut series = evidence.series(Course::Worst);
        evidence.frames_of(run)?.for_each(|&Frame { sample, world, .. }| {
            let Some(stretch) = spans::holding(&stretches, sample) else { return Ok(()) };
            let is_joined = sample > stretch.start && !run.timeline.jumps_between(times[sample - 1], times[sample]);
            for (pair, record) in pairs.iter().zip(&mut records) {
                let now = Encounter::at(run, world, &pair.limb, &pair.obstacle);
                let before = record.last.replace(now).filter(|_| is_joined);
                let between = before.and_then(|before| before.sweep(&now, known.max(evidence.min.unwrap_or(known))));
                let gap = between.map_or(now.gap, |(gap, _)| gap);
                known = known.min(gap);
                series.lower_near(times[sample], gap);
                record.nearest.offer(-gap, (sample, between.map(|(_, share)| share)));
                if evidence.is_under(gap) {
                    let names = format!("{}, {}", run.trace.bones[pair.limb.start.bone], pair.obstacle_name);
                    violations.add_sample(run, &names, sample, -gap);
                }
            }
            Ok(())
        })?;
        let each = records.into_iter().zip(&pairs).filter_map(|(record, pair)| {
            record.nearest.0.map(|(depth, (sample, between))| (depth, (pair, sample, between)))
        });
        let least =
            each.collect::<Largest<_>>().0.map(|(depth, (pair, sample, between))| (-depth, pair, sample, between));
        let (value, Pair { limb, obstacle, obstacle_name }, sample, share) = least.ok_or_else(nothing)?;
        let between = share.is_some();
        let (bone, size) = (&run.trace.bones[limb.start.bone], run.reported(Dimension::Length).show(value.abs()));
        if self.touches && value > TOUCH * run.root_scale() {
            return Err(Refusal::no_evidence(format!(
                "nothing touches: `{bone}` comes nearest, {size} from `{obstacle_name}`"
            )));
        }
        let when = if between {
            format!("on the way to frame {}", run.frame(sample))
        } else {
            format!("at frame {}", run.frame(sample))
        };
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let at = |sample: usize| Encounter::at(run, run.trace.pose(sample), limb, obstacle);
            let Some(share) = share else { return at(sample).sketch(sketch) };
            at(sample - 1).blended(&at(sample), share).sketch(sketch);
            sketch.path_of(limb.start, sample - 1..sample + 1);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(limb.start.bone))),
            seen: format!(
                "`{bone}` is {size} {} `{obstacle_name}` {when}",
                if value < 0.0 { "inside" } else { "from" }
            ),
            likely: Some(match between {
                true => "it passes through between steps: take shorter ones, or sweep the collider".to_owned(),
                false => "the part does not collide with it, collides only at its joints, or is pinched against it"
                    .to_owned(),
            }),
            violations,
            series,
            illustration,
            details: json!({ "against": obstacle_name, "between_steps": between, "pairs": pairs.len() }),
            ..Measurement::default()
        })
    }
}
