//! The `event` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::occurrences::Occurrences;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::base::text::{counted, listed};
use crate::base::window::{Marks, Moment};
use crate::base::yaml::{Node, OneOrMany};
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Refusal, TakenFrom,
    Violations,
};

/// Measures the error in an event's time, or counts the event.
///
/// With `at`, the value is the error and the default limit is 1 frame. Without it, the value is the count and the
/// default limit is at least 1.
#[derive(Deserialize, JsonSchema)]
pub struct Event {
    /// Names or patterns of the events, such as `door.stop`. It must be given.
    of: Selector,
    /// The time at which the event should happen, or a list of times. Each is matched to the nearest event.
    #[schemars(with = "Option<OneOrMany<Moment>>")]
    at: Option<OneOrMany<Node>>,
    /// `engine`, the default, takes the events that the engine reports, and finds them in the poses if it reports none.
    /// `poses` always finds them there.
    #[serde(default)]
    from: TakenFrom,
}

impl Documented for Event {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Time, Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { door: { tip: [0.8, 0, 0] } }",
        "  parts: { door: { hinge: door, axis: y, material: wood, limits: [0deg, 90deg] } }",
        "schedule: { duration: 2s, events: [{ at: 0.2s, impulse: { door: { arrive: 1s } } }] }",
        "expect: [event: { of: door.stop, at: 1s }]",
    ];
    const FAULT: [&str; 2] = ["arrive: 1s", "arrive: 1.3s"];
}

impl Probe for Event {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = if self.at.is_some() { Dimension::Time } else { Dimension::Count };
        Descriptor {
            limits: Limiting::Usual(if self.at.is_some() {
                Limits::at_most(Amount::Frames(1.0))
            } else {
                Limits::at_least(Amount::Fixed(1.0))
            }),
            ..Descriptor::of(dimension)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.at.iter().flat_map(|times| &times.0).try_for_each(|time| marks.time(time).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let kinds = Occurrences::all(evidence, Some(&self.of), self.from)?;
        let events: Vec<_> = kinds.iter().flat_map(|kind| kind.times.iter().map(move |&time| (time, kind))).collect();
        let names = listed(kinds.iter().map(|kind| kind.name.as_str()));
        let details = json!({ "times": events.iter().map(|event| event.0).collect::<Vec<_>>() });
        let Some(planned) = &self.at else {
            let at = events.first().map(|(time, kind)| kind.spot(evidence, *time));
            let seen = format!("{names} happens {}", counted(events.len(), "time"));
            let mut violations = Violations::default();
            for (time, kind) in events.iter().filter(|_| evidence.is_over(events.len() as f64)) {
                violations.add(&kind.name, [*time; 2], 1.0);
            }
            return Ok(Measurement {
                value: events.len() as f64,
                series: evidence.count_so_far(events.iter().map(|event| event.0)),
                illustration: events
                    .first()
                    .map(|(time, kind)| kind.illustration(evidence, *time, None))
                    .unwrap_or_default(),
                at,
                seen,
                violations,
                details,
                ..Measurement::default()
            });
        };
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        let (mut served, mut breach) = (Vec::new(), None);
        for time in &planned.0 {
            let planned = evidence.run.timeline.clock.seconds(evidence.marks.time(time)?);
            let nearest = events.iter().min_by(|a, b| (a.0 - planned).abs().total_cmp(&(b.0 - planned).abs()));
            let Some(&(time, kind)) = nearest else { continue };
            let is_shared = |&&(event, other): &&(_, f64)| event == (time, &kind.name) && other != planned;
            if let Some(&(_, other)) = served.iter().find(is_shared) {
                let [first, second] = [other, planned].map(|time| Dimension::Time.show(time));
                breach = breach.or(Some(format!("one event stands for both {first} and {second}, so one is missing")));
                violations.add_breach("missing", &kind.name, [planned; 2], 1.0);
            }
            served.push(((time, &kind.name), planned));
            let gap = (time - planned).abs();
            worst.offer(gap, (time, kind, planned));
            if evidence.is_over(gap) {
                violations.add(&kind.name, [planned; 2], gap);
            }
        }
        let (value, (time, kind, planned)) = worst.or_refuse(&format!("{names} never happens"))?;
        let illustration = kind.illustration(evidence, time, Some([time.min(planned), time.max(planned)]));
        let [actual, planned] = [time, planned].map(|time| Dimension::Time.show(time));
        let seen = format!("`{}` happens at {actual}, and was planned for {planned}", kind.name);
        Ok(Measurement {
            value,
            at: Some(kind.spot(evidence, time)),
            illustration,
            seen,
            breach,
            violations,
            details,
            ..Measurement::default()
        })
    }
}
