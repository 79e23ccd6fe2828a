//! The `assert` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::combinations::Joining;
use super::world::{Binding, SpaceKeys};
use crate::base::expression::{self, Expression, Scope, Type};
use crate::base::quantity::{Amount, Dimension};
use crate::base::schema::written_as;
use crate::base::selector::Selector;
use crate::base::text::listed;
use crate::base::yaml::deserialize_from_node;
use crate::probe::viewpoint::Space;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Refusal, Violations,
};

/// Counts the samples at which a claim is false.
///
/// The default limit is 0. `assert: CLAIM` is short for `assert: { that: CLAIM }`. It cannot see between samples.
#[derive(Deserialize, JsonSchema)]
pub struct Assert {
    /// The claim, an expression that is true or false, such as `pos(head).y > 1m`. It must be given.
    that: Claim,
    /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
    #[serde(default)]
    space: Space,
    /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion` bone, or
    /// else the highest bone above that is keyed to travel.
    root: Option<Selector>,
}

impl Documented for Assert {
    const FAMILY: Family = Family::Expressions;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { ball: {} } }",
        "schedule: { drive: { ball.at.y: { 0s: 1m, 1s: 5cm } } }",
        "expect: [assert: pos(ball).y >= 0]",
    ];
    const FAULT: [&str; 2] = ["5cm", "-5cm"];
}

struct Claim(Expression, String);

deserialize_from_node!(Claim, |node| match expression::compile(node, &Scope::default())? {
    claim if claim.gives != Type::Truth => Err(node.mistake("`that` must be true or false, as `pos(head).y > 1m` is")),
    claim if claim.is_constant() => Err(node.mistake("this asserts nothing about the run")),
    claim => Ok(Claim(claim, node.text()?.trim().to_owned())),
});
written_as!(Claim: String);

impl Probe for Assert {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))), ..Descriptor::of(Dimension::Count) }
    }

    fn measure(&self, evidence @ &Evidence { run, judged, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let Claim(claim, text) = &self.that;
        let bindings =
            Binding::all(claim, Joining::Crossed, evidence, &SpaceKeys { space: self.space, root: self.root.clone() })?;
        let (mut failures, mut violations) = (Vec::new(), Violations::default());
        for &sample in judged {
            let mut first = None;
            for binding in &bindings {
                // One that cannot be worked out matters only if none has failed before it.
                match binding.value(claim, sample) {
                    Ok(0.0) => {
                        first.get_or_insert(binding);
                        violations.add_sample(run, &binding.subject(), sample, 1.0);
                    }
                    Err(refusal) if first.is_none() => return Err(refusal),
                    _ => {}
                }
            }
            failures.extend(first.map(|binding| (sample, binding)));
        }
        let seen = match (failures.first(), failures.last()) {
            (Some(first), Some(last)) => format!(
                "`{text}` is false at {} of {} samples, in {}{}",
                failures.len(),
                judged.len(),
                run.frames(first.0, last.0),
                if first.1.has_choice { format!(", first for {}", listed(first.1.names())) } else { String::new() }
            ),
            _ => format!("`{text}` holds at all {} samples", judged.len()),
        };
        let at = failures.first().map(|&(sample, binding)| run.spot(sample, binding.bones.first().copied()));
        let times = run.trace.times();
        let place = failures.first().and_then(|&(sample, binding)| Some((times[sample], *binding.bones.first()?)));
        Ok(Measurement {
            value: failures.len() as f64,
            at,
            seen,
            violations,
            series: evidence.count_so_far(failures.iter().map(|&(sample, _)| times[sample])),
            illustration: evidence.point_at(place),
            details: json!({ "samples": judged.len() }),
            ..Measurement::default()
        })
    }
}
