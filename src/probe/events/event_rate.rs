//! The `event_rate` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::from_poses;
use super::occurrences::Occurrences;
use crate::base::quantity::{Amount, Dimension, Positive, Seconds};
use crate::base::selector::Selector;
use crate::base::text::counted;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Refusal,
    TakenFrom, Violations,
};
use crate::schedule::SAME_INSTANT;

/// In seconds.
const USUAL_WINDOW: f64 = 1.0;

/// Measures the most events of one kind in any second.
///
/// The default limit is 10 Hz; a solver that chatters has dozens. Events that are found in the poses cannot show
/// chatter between two samples.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EventRate {
    /// Names or patterns of the events, such as `tail.contact`. By default they are all.
    of: Option<Selector>,
    /// The length of time in which events are counted. The default is 1 s.
    window: Option<Positive<Seconds>>,
    /// `engine`, the default, takes the events that the engine reports, and finds them in the poses if it reports none.
    /// `poses` always finds them there.
    from: TakenFrom,
}

impl Documented for EventRate {
    const FAMILY: Family = Family::Secondary;
    const DIMENSIONS: &[Dimension] = &[Dimension::Frequency];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: { at: [0, 1, 0] }, tail: { parent: body, chain: 2, step: [-20cm, -5cm, 0] } }",
        "  colliders: { floor: { plane: y } }",
        "  parts: { tail: { chain: \"tail*\", material: { f: 20Hz, zeta: 1 }, radius: 2cm, hits: [floor] } }",
        "schedule: { duration: 2s, drive: { body.at.y: 14cm + 5cm * cos(2 * pi * t) } }",
        "expect: [event_rate: { of: tail.contact, max: 3Hz }]",
    ];
    const FAULT: [&str; 2] = ["2 * pi", "12 * pi"];
}

impl Probe for EventRate {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(10.0))),
            is_of_simulation: true,
            ..Descriptor::of(Dimension::Frequency)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let kinds = Occurrences::all(evidence, self.of.as_ref(), self.from)?;
        if !kinds
            .iter()
            .any(|kind| kind.any_in_run || kind.part.is_some_and(|part| from_poses::ever_touches(evidence.run, part)))
        {
            return Err(Refusal::no_evidence("nothing ever touches, so nothing could chatter"));
        }
        let (window, [first, last]) = (self.window.map_or(USUAL_WINDOW, f64::from), evidence.judged_times());
        if window > USUAL_WINDOW.max(last - first + SAME_INSTANT) {
            let [window, judged] = [window, last - first].map(|seconds| Dimension::Time.show(seconds));
            return Err(Refusal::no_evidence(format!(
                "`window` is {window} and only {judged} are judged, which would thin out any rate"
            )));
        }
        let (mut busiest, mut violations) = (Largest::default(), Violations::default());
        let mut series = evidence.series(Course::Worst).sparse();
        for kind in &kinds {
            let mut listed_until = f64::NEG_INFINITY;
            for (index, &start) in kind.times.iter().enumerate() {
                let count = kind.times[index..].partition_point(|&time| time < start + window) as f64;
                busiest.offer(count, (kind, start));
                series.raise_near(start, count / window);
                if evidence.is_over(count / window) && start >= listed_until {
                    listed_until = start + window;
                    violations.add(&kind.name, [start, listed_until], count / window);
                }
            }
        }
        let details = json!({ "events": kinds.iter().map(|kind| kind.times.len()).sum::<usize>() });
        let Some((count, (kind, start))) = busiest.0 else {
            return Ok(Measurement { seen: "there is no event".to_owned(), details, ..Measurement::default() });
        };
        let at = kind.spot(evidence, start);
        Ok(Measurement {
            value: count / window,
            seen: format!(
                "`{}` happens {} in the {window} s from frame {}",
                kind.name,
                counted(count as usize, "time"),
                at.frame
            ),
            at: Some(at),
            series,
            illustration: kind.illustration(evidence, start, Some([start, start + window])),
            likely: Some(
                "contact onsets have no hysteresis, or a resting contact bounces; fix the solver rather than debounce"
                    .to_owned(),
            ),
            violations,
            details,
            ..Measurement::default()
        })
    }
}
