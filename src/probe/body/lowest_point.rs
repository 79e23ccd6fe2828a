//! `lowest_point`: the height above the ground of the lowest vertex, skinned and morphed.
//! It cannot see a rounded collider poke through the middle of a large triangle.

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
    Descriptor, Evidence, Flaw, Largest, Limiting, Limits, Measurement, Need, Probe, Recording, Refusal, Values,
    Violations, spans,
};
use crate::rig::PosedMesh;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LowestPoint {
    mesh: Option<Selector>,
    ground: Option<GroundSpec>,
    space: SolidSpace,
    /// Look between frames too.
    between: bool,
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
        for sample in stretches.into_iter().flatten() {
            // Only what is lower than ever before, or than the limit, can change the result.
            let record = deepest.0.as_ref().map_or(f64::INFINITY, |&(depth, _): &(f64, _)| -depth);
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
        Ok(Measurement {
            value: -depth,
            at: Some(run.spot(sample, run.rig.bone_named(name).ok())),
            seen: seen + &remark,
            likely: always
                .then(|| "it is too low throughout; if the ground is not at height 0, give `ground`".to_owned()),
            violations,
            details: json!({ "mesh": name, "meshes": figure.names().len(), "too_low": spans::frame_ranges(run, &too_low) }),
            ..Measurement::default()
        })
    }
}
