//! The `squash_volume` probe.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::figure::Figure;
use super::mass::{Bulk, Scales};
use crate::base::bounds::Bounds;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::base::window::Marks;
use crate::base::yaml::Placed;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Refusal,
    Violations, spans,
};

/// As a share of a bone's volume at rest: what is left when each axis is scaled to rounding.
const LEAST_VOLUME: f64 = 1e-15;

/// Measures the largest relative change in volume.
///
/// The default limit is 15%. The volume of the meshes together is compared with that at the run's first sample, or
/// their area if they are flat. Meshes that come or go are left out.
///
/// It cannot see one mesh grow as another shrinks.
#[derive(Deserialize, JsonSchema)]
pub struct SquashVolume {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// Bones to judge in place of meshes, each by the product of its three scales. A rig with no mesh is always judged
    /// so.
    bones: Option<Placed<Selector>>,
}

impl Documented for SquashVolume {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { ball: {} } }",
        "schedule: { drive: { ball.scale.y: { 0s: 1, 0.2s: 0.8 }, ball.scale.x: { 0s: 1, 0.2s: 1.25 } } }",
        "expect: [squash_volume]",
    ];
    const FAULT: [&str; 2] = ["1.25", "1"];
}

/// The size of one thing at each judged sample, over its size at the start.
struct Sizes {
    title: String,
    bone: Option<usize>,
    noun: &'static str,
    start: f64,
    /// A start no larger than this is rounding, and no size to take a share of.
    least: f64,
    ratios: Vec<f64>,
}

impl SquashVolume {
    fn of_meshes(&self, &Evidence { run, judged, .. }: &Evidence) -> Result<Vec<Sizes>, Refusal> {
        let (figure, mut scales) = (Figure::choose(run, self.mesh.as_ref())?, Scales::default());
        let mut weigh = |sample: usize| {
            let mut meshes = figure.at(sample)?;
            if let Some(undo) = run.undo_root(sample)? {
                let vertices = meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices);
                for vertex in vertices {
                    *vertex = undo.transform_point3(*vertex);
                }
            }
            Ok::<_, Refusal>(scales.weigh(&meshes).into_iter().collect::<BTreeMap<_, _>>())
        };
        let first = weigh(0)?;
        let is_sheet = Bulk::total(first.values().copied()).is_sheet();
        let size = |bulk: &Bulk| if is_sheet { bulk.surface.amount } else { bulk.volume.amount };
        let (start, noun) = (first.values().map(size).sum(), if is_sheet { "area" } else { "volume" });
        // A mesh that comes or goes, such as a muzzle flash, is no squash.
        let ratio = |&sample: &usize| {
            let now = weigh(sample)?;
            let kept = || first.iter().filter_map(|(name, before)| Some([size(before), size(now.get(name)?)]));
            let [before, after] = [0, 1].map(|when| kept().map(|sizes| sizes[when]).sum::<f64>());
            Ok(if before > 0.0 { after / before } else { 0.0 })
        };
        let ratios = judged.iter().map(ratio).collect::<Result<_, Refusal>>()?;
        let side = run.least_motion()? / run.root_scale();
        let least = if is_sheet { side * side } else { side * side * side };
        Ok(vec![Sizes { title: figure.title(), bone: None, noun, start, least, ratios }])
    }

    fn of_bones(&self, &Evidence { run, judged, .. }: &Evidence) -> Result<Vec<Sizes>, Refusal> {
        let product = |sample: usize, bone: usize| {
            let undo = run.undo_root(sample)?.map_or(1.0, |undo| undo.matrix3.determinant());
            Ok::<_, Refusal>((run.trace.pose(sample)[bone].matrix3.determinant() * undo).abs())
        };
        let sizes = |bone: usize| {
            let (start, title) = (product(0, bone)?, format!("`{}`", run.trace.bones[bone]));
            let ratios =
                judged.iter().map(|&sample| Ok(product(sample, bone)? / start)).collect::<Result<_, Refusal>>()?;
            let least = LEAST_VOLUME * run.rig.rest_world()[bone].matrix3.determinant().abs();
            Ok(Sizes { title, bone: Some(bone), noun: "volume", start, least, ratios })
        };
        run.bones(self.bones.as_deref())?.into_iter().map(sizes).collect()
    }
}

impl Probe for SquashVolume {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.15))),
            principle: Some("squash and stretch: the shape changes and the volume does not"),
            fix: Some("when one axis is scaled by s, scale the other two by 1 / √s"),
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn validate(&self, _: &Marks) -> Result<(), Mistake> {
        match self.bones.as_ref().filter(|_| self.mesh.is_some()) {
            Some(bones) => Err(bones.mistake("give `mesh` to weigh meshes or `bones` to multiply scales, not both")),
            None => Ok(()),
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let Evidence { run, judged, .. } = *evidence;
        if judged == [0] {
            return Err(Refusal::no_evidence("only the first sample is judged, and that is the one to compare with"));
        }
        let by_bones = self.bones.is_some() || self.mesh.is_none() && run.mesh_names()?.is_empty();
        let all = if by_bones { self.of_bones(evidence)? } else { self.of_meshes(evidence)? };
        if let Some(Sizes { title, .. }) = all.iter().find(|sizes| sizes.start <= sizes.least) {
            return Err(Refusal::no_evidence(format!("{title} has no size at frame {}", run.frame(0))));
        }
        let changes = all.iter().flat_map(|sizes| {
            sizes.ratios.iter().zip(judged).map(move |(&ratio, &sample)| ((ratio - 1.0).abs(), (sizes, ratio, sample)))
        });
        let mut series = evidence.series(Course::Worst);
        let changes = changes.inspect(|&(change, (.., sample))| series.raise(sample, change));
        let (value, (sizes, ratio, sample)) = changes.collect::<Largest<_>>().or_refuse("there is nothing to weigh")?;
        let mut violations = Violations::default();
        for sizes in &all {
            let name = sizes.bone.map_or("", |bone| &run.trace.bones[bone]);
            let changes = sizes.ratios.iter().map(|ratio| (ratio - 1.0).abs()).zip(judged);
            for (change, &sample) in changes.filter(|&(change, _)| evidence.is_over(change)) {
                violations.add_sample(run, name, sample, change);
            }
        }
        let Sizes { title, bone, noun, start, ratios, .. } = sizes;
        let is_over = |(_, ratio): &(&usize, &f64)| evidence.max.is_some_and(|max| (*ratio - 1.0).abs() > max);
        let over: Vec<_> = judged.iter().zip(ratios).filter(is_over).map(|(&sample, _)| sample).collect();
        let mut seen =
            format!("{title} has {} of its first {noun} at frame {}", Dimension::Ratio.show(ratio), run.frame(sample));
        if over.len() > 1 {
            seen += &format!("; it is past the limit on {}", spans::in_words(run, &over));
        }
        let [least, most] = [f64::min, f64::max].map(|pick| ratios.iter().copied().fold(ratio, pick));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            if let Some(bone) = *bone {
                return sketch.joint(bone);
            }
            let meshes = Figure::choose(run, self.mesh.as_ref()).and_then(|figure| figure.at(sample));
            sketch.subject(Form::Box(Bounds::of(meshes.into_iter().flatten().flat_map(|mesh| mesh.vertices))));
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, *bone)),
            seen,
            violations,
            series,
            illustration,
            details: json!({ "of": noun, "start": start, "least": least, "most": most, "over": spans::frame_ranges(run, &over) }),
            ..Measurement::default()
        })
    }
}
