//! The `unit_scale` probe.

use glam::{DMat3, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::base::text::counted;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Reads, Refusal, Violations,
};
use crate::scale::{Class, POLICY, axis_error};

/// Measures the furthest that a bone's scale at rest is from 1.
///
/// The default limit is 2⁻¹⁴. The value is how far any axis of any bone's world scale is from 1, or how far two axes
/// are from square, as a cosine. A failure names the highest bone that is off and its class: uniform, non-uniform,
/// sheared, reflected or singular. `details.scaled` in the JSON lists them all.
///
/// It cannot see a scale that a clip keys.
#[derive(Deserialize, JsonSchema)]
pub struct UnitScale {
    /// The bones to judge. By default they are all but the nodes that only hold a skinned mesh, since glTF ignores
    /// their transforms.
    bones: Option<Selector>,
}

impl Documented for UnitScale {
    const FAMILY: Family = Family::Scale;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { armature: { scale: 1 }, hips: { parent: armature, at: [0, 1, 0] } } }",
        "expect: [unit_scale]",
    ];
    const FAULT: [&str; 2] = ["scale: 1", "scale: 100"];
}

/// Axes of length 1 may still lean on each other, so the cosines between them count too.
fn error(matrix: DMat3) -> f64 {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(DVec3::normalize_or_zero);
    [x.dot(y), y.dot(z), z.dot(x)].into_iter().fold(axis_error(matrix), |error, cosine| cosine.abs().max(error))
}

impl Probe for UnitScale {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(POLICY.postcondition_unit_scale_residual))),
            reads: Reads::Rig,
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence @ &Evidence { run, max, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let (rig, mut bones) = (&run.rig, run.bones(self.bones.as_ref())?);
        if self.bones.is_none() {
            let holders = rig.skin_holders()?;
            bones.retain(|&bone| !holders[bone]);
        }
        let matrix = |bone: usize| match rig.rest_world()[bone].matrix3 {
            // A flat rig has no depth to scale.
            flat if rig.is_flat() => DMat3 { z_axis: DVec3::Z * flat.x_axis.length(), ..flat },
            solid => solid,
        };
        if let Some(&bone) = bones.iter().find(|&&bone| !matrix(bone).is_finite()) {
            return Err(Refusal::no_evidence(format!("`{}` is NaN or infinite at rest", rig.bones[bone].name)));
        }
        let worst: Largest<_> = bones.iter().map(|&bone| (error(matrix(bone)), bone)).collect();
        let (value, worst) = worst.or_refuse("the rig has no bones")?;
        let is_off = |bone: usize| error(matrix(bone)) > max.unwrap_or(POLICY.postcondition_unit_scale_residual);
        let off: Vec<_> = bones.iter().copied().filter(|&bone| is_off(bone)).collect();
        // Children inherit a scale, so the one to mend is the highest that has it.
        let source = rig.lineage(worst).take_while(|&bone| is_off(bone)).last().unwrap_or(worst);
        let name = |bone: usize| &rig.bones[bone].name;
        let seen = match off.len() {
            0 => format!("{} at rest, each with a world scale of 1", counted(bones.len(), "bone")),
            count => format!(
                "the world scale of `{}` is {}; it is not 1 in {count} of {}",
                name(source),
                Class::describe(matrix(source)),
                counted(bones.len(), "bone")
            ),
        };
        let likely = match Class::of(matrix(source)) {
            Class::Uniform(_) if rig.stored.is_none() => {
                "an exporter's change of units, or a scale that was not applied"
            }
            Class::Uniform(_) => "an exporter's change of units; `rigprobe rescale --operation rest_bind` takes it out",
            _ => "a scale or mirror that was not applied before export",
        };
        let mut violations = Violations::default();
        for &bone in &off {
            violations.add(name(bone), [0.0; 2], error(matrix(bone)));
        }
        let entry = |&bone: &usize| json!({ "bone": name(bone), "class": Class::of(matrix(bone)).name(), "error": error(matrix(bone)) });
        Ok(Measurement {
            value,
            at: Some(run.spot(0, Some(source))),
            seen,
            likely: Some(likely.to_owned()),
            violations,
            illustration: evidence.illustrate(run, 0, |sketch| sketch.joint(source)),
            details: json!({
                "bones": bones.len(),
                "class": Class::of(matrix(source)).name(),
                "scaled": off.iter().map(entry).collect::<Vec<_>>(),
            }),
            ..Measurement::default()
        })
    }
}
