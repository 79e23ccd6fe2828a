//! `event_rate`: the most events of one kind in any second. A solver that chatters has dozens.

use serde::Deserialize;
use serde_json::json;

use super::from_poses;
use super::occurrences::Occurrences;
use crate::base::quantity::{Amount, Dimension, Positive, Seconds};
use crate::base::selector::Selector;
use crate::base::text::counted;
use crate::probe::{Evidence, Largest, Limits, Measurement, Probe, Refusal, Source};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EventRate {
    of: Option<Selector>,
    window: Option<Positive<Seconds>>,
    from: Source,
}

impl Probe for EventRate {
    fn dimension(&self) -> Dimension {
        Dimension::Frequency
    }

    fn default_limits(&self) -> Limits<Amount> {
        Limits::at_most(Amount::Fixed(10.0))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let kinds = Occurrences::all(evidence, self.of.as_ref(), self.from)?;
        if !kinds.iter().any(|kind| kind.any_in_run || from_poses::ever_touches(evidence.run, kind.part)) {
            return Err(Refusal::no_evidence("nothing ever touches, so nothing could chatter"));
        }
        let window = self.window.map_or(1.0, f64::from);
        let mut busiest = Largest::default();
        for kind in &kinds {
            for (index, &start) in kind.times.iter().enumerate() {
                busiest.offer(kind.times[index..].partition_point(|&time| time < start + window) as f64, (kind, start));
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
            likely: Some(
                "contact onsets have no hysteresis, or a resting contact bounces; fix the solver rather than debounce"
                    .to_owned(),
            ),
            details,
            ..Measurement::default()
        })
    }
}
