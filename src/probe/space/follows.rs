//! The `follows` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::author::{Tracks, WrittenTrack};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
use crate::base::schema::{any_of, schema_by};
use crate::base::selector::Selector;
use crate::base::text::rounded;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Point, Probe,
    Refusal, Violations,
};

/// Measures the largest distance from a planned path.
///
/// The default limit is 1 cm. Too low a correlation with the path fails as well, though that alone would be blind to
/// offset and scale.
#[derive(Deserialize, JsonSchema)]
pub struct Follows {
    /// The bones that should follow the path. It must be given.
    bones: Selector,
    /// Another bone, or the keys of a track for any of `x`, `y` and `z` in world space. It must be given.
    path: Plan,
    /// The least correlation allowed between the motion and the path. The default is 0.99.
    correlation: Option<f64>,
}

impl Documented for Follows {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { cart: {} } }",
        "schedule: { drive: { cart.at.x: { interpolation: linear, 0s: 0, 1s: 1m } } }",
        "expect: [follows: { bones: cart, path: { x: { 0s: 0, 1s: 1m } } }]",
    ];
    const FAULT: [&str; 2] = ["linear", "smooth"];
}

enum Plan {
    Bone(Placed<String>),
    Keys(Vec<(usize, WrittenTrack)>),
}

deserialize_from_node!(Plan, |node| if node.is_map() {
    Tracks::read_path(node).map(Plan::Keys)
} else {
    node.parse().map(Plan::Bone)
});
schema_by!(Plan, |generator| any_of([generator.subschema_for::<String>(), Tracks::path_schema(generator)]));

/// An axis, and the value on it at each judged sample.
type Axis = (usize, Vec<f64>);
type Planned = Vec<Axis>;

impl Plan {
    fn sampled(&self, &Evidence { run, judged, .. }: &Evidence) -> Result<Planned, Mistake> {
        match self {
            Self::Bone(name) => {
                let bone = run.rig.bone_at(name)?;
                Ok((0..3)
                    .map(|axis| (axis, judged.iter().map(|&sample| run.trace.position(sample, bone)[axis]).collect()))
                    .collect())
            }
            Self::Keys(tracks) => {
                let sample = |(axis, track): &(usize, WrittenTrack)| {
                    let track = track.bind((), |frame| Some(run.timeline.clock.time_of(frame)))?;
                    Ok((*axis, judged.iter().map(|&sample| track.value(run.trace.times()[sample])).collect()))
                };
                tracks.iter().map(sample).collect()
            }
        }
    }
}

/// The sum, over all axes, of the products of the two paths' deviations from their means.
fn covariance(a: &Planned, b: &Planned) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let of_axis = |((_, a), (_, b)): (&Axis, &Axis)| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>()
    };
    a.iter().zip(b).map(of_axis).sum()
}

impl Probe for Follows {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.01))),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let &Evidence { run, judged, .. } = evidence;
        let (bones, plan) = (run.bones(Some(&self.bones))?, self.path.sampled(evidence)?);
        let rounding = run.least_motion()?;
        let moves =
            |path: &Planned| path.iter().any(|(_, values)| values.iter().any(|at| (at - values[0]).abs() > rounding));
        if !moves(&plan) {
            return Err(Refusal::no_evidence("the planned path does not move"));
        }
        if matches!(&self.path, Plan::Bone(name) if bones.iter().all(|&bone| run.trace.bones[bone] == name.value)) {
            return Err(Refusal::no_evidence("the only bone that is chosen is the path itself"));
        }
        let (wanted, mut violations) = (self.correlation.unwrap_or(0.99), Violations::default());
        let (mut worst, mut least_correlation) = (Largest::default(), f64::INFINITY);
        let mut series = evidence.series(Course::Worst);
        for bone in bones {
            let along = |axis: usize| judged.iter().map(|&sample| run.trace.position(sample, bone)[axis]).collect();
            let path: Planned = plan.iter().map(|(axis, _)| (*axis, along(*axis))).collect();
            for (index, &sample) in judged.iter().enumerate() {
                let errors = path.iter().zip(&plan).map(|(path, plan)| path.1[index] - plan.1[index]);
                let error = errors.map(|error| error * error).sum::<f64>().sqrt();
                worst.offer(error, (bone, sample));
                series.raise(sample, error);
                if evidence.is_over(error) {
                    violations.add_sample(run, &run.trace.bones[bone], sample, error);
                }
            }
            let correlation = covariance(&path, &plan) / (covariance(&path, &path) * covariance(&plan, &plan)).sqrt();
            let correlation = if moves(&path) && correlation.is_finite() { correlation } else { 0.0 };
            least_correlation = least_correlation.min(correlation);
            if correlation < wanted {
                violations.add_breach("correlation", &run.trace.bones[bone], evidence.judged_times(), -correlation);
            }
        }
        let (value, (bone, sample)) = worst.or_refuse("there is no bone to measure")?;
        let illustration = evidence.illustrate(run, sample, |sketch| {
            // On an axis that the plan leaves open, the bone is where it should be.
            let planned = |index: usize| {
                let mut at = run.trace.position(judged[index], bone);
                for (axis, values) in &plan {
                    at[*axis] = values[index];
                }
                at
            };
            sketch.path_of(Point::origin(bone), judged[0]..judged[judged.len() - 1] + 1);
            sketch.reference(Form::Path((0..judged.len()).map(planned).collect()));
            sketch.gap(planned(judged.partition_point(|&earlier| earlier < sample)), run.trace.position(sample, bone));
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(bone))),
            seen: format!(
                "`{}` is {} from its path at frame {}",
                run.trace.bones[bone],
                run.reported(Dimension::Length).show(value),
                run.frame(sample)
            ),
            likely: Some("the motion lags its plan, or is offset or scaled from it".to_owned()),
            breach: (least_correlation < wanted)
                .then(|| format!("the correlation with the path is {}, under {wanted}", rounded(least_correlation))),
            violations,

            series,
            illustration,
            details: json!({ "correlation": least_correlation }),
            ..Measurement::default()
        })
    }
}
