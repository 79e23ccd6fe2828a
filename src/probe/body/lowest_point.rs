//! The `lowest_point` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::figure::Figure;
use super::ground::{Ground, GroundSpec};
use crate::base::geometry::Shape;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::probe::contact::midair::Midair;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Form, Largest, Limiting, Limits, Measurement, Need, Probe,
    Recording, Refusal, Values, Violations, spans,
};
use crate::rig::PosedMesh;

/// Measures the height of the lowest skinned vertex above the ground.
///
/// The default limit is at least -1% of the judged meshes' size at rest. To catch a body that never comes down as well,
/// give both limits, as in `{ min: -1%, max: 1cm }`; `max` alone replaces the default, and so lets the body sink.
///
/// Joints can stay above a floor that the skin goes through, so this poses every vertex. In a Spine rig, the clear
/// margin of an image counts. It cannot see a rounded collider poke through the middle of a large triangle.
///
/// A game holds a character up while it plays a jump that was made in place. So in a clip named like a jump, a fall, a
/// flight or a swim, frames over 0.2 s from a standing foot, with the hips over half their height, may go under the
/// ground, and the note names them. If no foot ever stands, such a clip has no evidence. With `ground` or `during`,
/// every frame counts.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LowestPoint {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// The ground, as a height or the name of a collider. By default it is at height 0.
    ground: Option<GroundSpec>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// Whether to look between frames too: eight times a frame in keyed motion, and at every step of a solver. The
    /// default is `false`.
    between: bool,
}

impl Documented for LowestPoint {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { ball: { at: [0, 1m, 0], mesh: { sphere: 20cm } } } }",
        "schedule: { drive: { ball.at.y: { 0s: 1m, 0.5s: 20cm } } }",
        "expect: [lowest_point: { mesh: ball }]",
    ];
    const FAULT: [&str; 2] = ["0.5s: 20cm", "0.5s: 10cm"];
}

/// The least height of any vertex, and its mesh.
pub fn lowest<'a: 'b, 'b>(
    meshes: impl IntoIterator<Item = &'b PosedMesh<'a>>,
    ground: &Shape,
) -> Option<(f64, &'a str)> {
    let depths = meshes.into_iter().filter(|mesh| !mesh.vertices.is_empty()).map(|mesh| {
        (-mesh.vertices.iter().map(|&vertex| ground.gap_to(vertex)).fold(f64::INFINITY, f64::min), mesh.name)
    });
    depths.collect::<Largest<_>>().0.map(|(depth, name)| (-depth, name))
}

impl Probe for LowestPoint {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::ShareOfRigSize(-0.01))),
            values: Values::Signed,
            need: if self.between { Need::EveryStep } else { Need::Nothing },
            catches: &[(Flaw::Sink, 1)],
            principle: Some("solid contact: a body rests on the ground, neither in it nor above it"),
            fix: Some("move the root or the limb on those frames until the skin, not the joint, meets the ground"),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn resolve(&self, run: &Recording, limit: Amount) -> Result<f64, Refusal> {
        Figure::choose(run, self.mesh.as_ref())?.resolve(limit)
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, stretches) = evidence.finely();
        let figure = Figure::choose(run, self.mesh.as_ref())?;
        let ground = Ground::of(run, self.ground.as_ref(), self.space)?;
        let (mut deepest, mut too_low, mut violations) = (Largest::default(), Vec::new(), Violations::default());
        let mut midair = Midair::of(evidence, run, self.ground.is_some())?;
        let patches = run.rig.patches(|name| figure.has(name))?;
        let mut series = evidence.series(Course::Worst);
        for sample in stretches.into_iter().flatten() {
            // Only what is lower than ever before, or than the limit, can change the result. A series needs every height.
            let record = deepest
                .0
                .as_ref()
                .filter(|_| !evidence.illustrates)
                .map_or(f64::INFINITY, |&(depth, _): &(f64, _)| -depth);
            let (ground, height) = (ground.at(sample), record.max(evidence.min.unwrap_or(record)));
            let meshes = figure.low_parts(&patches, sample, &ground, height)?;
            let Some((height, name)) = lowest(&meshes, &ground) else { continue };
            if evidence.is_under(height) {
                if midair.excuses(sample) {
                    continue;
                }
                too_low.push(sample);
                let each = meshes.iter().filter_map(|mesh| lowest([mesh], &ground));
                for (height, name) in each.filter(|&(height, _)| evidence.is_under(height)) {
                    violations.add_sample(run, name, sample, -height);
                }
            }
            deepest.offer(-height, (sample, name));
            series.lower_near(run.trace.times()[sample], height);
        }
        let remark = midair.remark(run)?;
        let (depth, (sample, name)) = deepest.or_refuse("these meshes have no vertex at any sample")?;
        let side = if depth > 0.0 { "under" } else { "above" };
        let mut seen = format!(
            "`{name}` is {} {side} the ground at frame {}",
            run.reported(Dimension::Length).show(depth.abs()),
            run.frame(sample)
        );
        if too_low.len() > 1 {
            seen += &format!("; the mesh is too low on {}", spans::in_words(run, &too_low));
        }
        let always = too_low.len() == evidence.judged.len() && too_low.len() > 1 && self.ground.is_none();
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let ground = ground.at(sample);
            let vertices: Vec<_> = figure.at(sample).into_iter().flatten().flat_map(|mesh| mesh.vertices).collect();
            let Some((_, lowest)) = vertices.iter().map(|&at| (-ground.gap_to(at), at)).collect::<Largest<_>>().0
            else {
                return;
            };
            sketch.subject(Form::Point(lowest));
            sketch.gap_from(ground, lowest);
            sketch.subject(Form::Vertices(
                vertices.into_iter().filter(|&at| evidence.is_under(ground.gap_to(at))).collect(),
            ));
        });
        Ok(Measurement {
            value: -depth,
            at: Some(run.spot(sample, run.rig.bone_named(name).ok())),
            seen: seen + &remark,
            likely: always
                .then(|| "it is too low throughout; if the ground is not at height 0, give `ground`".to_owned()),
            violations,
            series,
            illustration,
            details: json!({ "mesh": name, "meshes": figure.names().len(), "too_low": spans::frame_ranges(run, &too_low) }),
            ..Measurement::default()
        })
    }
}
