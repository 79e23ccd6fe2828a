//! The `size` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::bounds::Bounds;
use crate::base::quantity::Dimension;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Form, Limiting, Limits, Measurement, Probe, Reads, Refusal,
};

/// A factor that would mend a rig, and what it would mean.
const USUAL_SLIPS: [(f64, &str); 5] = [
    (0.01, "the file may be in centimetres"),
    (100.0, "centimetres may have been converted twice"),
    (0.001, "the file may be in millimetres"),
    (0.0254, "the file may be in inches"),
    (0.3048, "the file may be in feet"),
];

/// Measures the height of the rig at rest.
///
/// There is no default limit, so give `min`, `max` or both. The height is that of the meshes, in metres, as the
/// schedule's `root` places them. A rig without a mesh is measured by its bones and their tips. A failure says if a
/// usual change of unit would fit.
#[derive(Deserialize, JsonSchema)]
pub struct Size {}

impl Documented for Size {
    const FAMILY: Family = Family::Scale;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &["rig: { file: walk.glb, units: m }", "expect: [size: { min: 1m, max: 2.5m }]"];
    const FAULT: [&str; 2] = ["units: m", "units: cm"];
}

impl Probe for Size {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { limits: Limiting::Required, reads: Reads::Rig, ..Descriptor::of(Dimension::Length) }
    }

    fn measure(&self, evidence @ &Evidence { run, min, max, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let (rig, pose) = (&run.rig, run.rig.rest_pose());
        let mut world = rig.rest_world().to_vec();
        rig.to_world(&pose, run.timeline.root_at(0.0), &mut world);
        // Lights, cameras and controls are nodes too, so bones count only where there is no mesh.
        let meshes = match rig.has_slots() {
            true => rig.setup_slot_meshes(&world),
            false => rig.posed_meshes(&world, &pose.channels, |_| true)?,
        };
        let mut points: Vec<_> = meshes.into_iter().flat_map(|mesh| mesh.vertices).collect();
        let of = if points.is_empty() { "bones" } else { "meshes" };
        if points.is_empty() {
            let camera = rig.camera_bone();
            for bone in (0..world.len()).filter(|&bone| Some(bone) != camera) {
                points.push(world[bone].translation);
                points.extend(rig.bones[bone].tip.map(|tip| world[bone].transform_point3(tip)));
            }
        }
        if !points.iter().all(|point| point.is_finite()) {
            return Err(Refusal::no_evidence(format!("the rig's {of} are NaN or infinite at rest")));
        }
        let [lowest, highest] =
            [f64::min, f64::max].map(|pick| points.iter().map(|point| point.y).reduce(pick).unwrap_or(0.0));
        let height = highest - lowest;
        if height == 0.0 {
            return Err(Refusal::no_evidence(format!("the rig's {of} have no height")));
        }
        let fits = |height: f64| Limits { min, max }.broken_by(height) == (false, false);
        let slip = USUAL_SLIPS.iter().find(|(factor, _)| !fits(height) && fits(height * factor));
        let hint = slip.map(|(factor, meaning)| format!("; a factor of {factor} would fit, so {meaning}"));
        Ok(Measurement {
            value: height,
            seen: format!(
                "the rig's {of} are {} high at rest{}",
                run.reported(Dimension::Length).show(height),
                hint.unwrap_or_default()
            ),
            illustration: evidence.illustrate(run, 0, |sketch| sketch.subject(Form::Box(Bounds::of(points)))),
            details: json!({ "of": of, "lowest": lowest, "highest": highest }),
            ..Measurement::default()
        })
    }
}
