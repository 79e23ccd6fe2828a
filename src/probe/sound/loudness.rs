//! The `loudness` probe.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::sound_of;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
use crate::base::window::{Marks, Windows};
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Refusal, Values, spans,
};
use crate::rig::Sound;

/// In decibels: the level given to silence, which is below what 24 bits can hold.
const SILENCE: f64 = -150.0;

/// Measures the RMS level of the rig's sound.
///
/// The default limit is at least -50 dB, or at most -6 dB with `against`. The level is taken between the judged
/// samples, in dB over full scale. It does not weight pitches as an ear does.
#[derive(Deserialize, JsonSchema)]
pub struct Loudness {
    /// Windows to compare with. The value is then the level over theirs.
    against: Option<Windows>,
}

impl Documented for Loudness {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Level];
    const EXAMPLE: &[&str] = &[
        "rig: { file: face.glb, sound: line.wav }",
        "expect: [loudness: { during: [6/24s, 8/24s], against: [10/24s, 12/24s], max: -3dB }]",
    ];
    const FAULT: [&str; 2] = ["during: [6/24s, 8/24s]", "during: [10/24s, 12/24s]"];
}

/// `None` if the sound has no sample there.
fn level(sound: &Sound, parts: impl Iterator<Item = Range<usize>>) -> Option<f64> {
    let (energy, count) =
        parts.fold((0.0, 0), |(energy, count), part| (energy + sound.energy(part.clone()), count + part.len()));
    decibels(energy, count)
}

fn decibels(energy: f64, count: usize) -> Option<f64> {
    (count > 0).then(|| (10.0 * libm::log10(energy / count as f64)).max(SILENCE))
}

impl Probe for Loudness {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(if self.against.is_some() {
                Limits::at_most(Amount::Fixed(-6.0))
            } else {
                Limits::at_least(Amount::Fixed(-50.0))
            }),
            values: Values::Signed,
            principle: Some("contrast: a line is heard, and a soft one is clearly softer than a loud one"),
            fix: Some("change the gain of that passage in the mix, or move the sound's `start`"),
            ..Descriptor::of(Dimension::Level)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.against.iter().try_for_each(|against| marks.windows(against).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, sound) = (evidence.run, sound_of(evidence.run)?);
        let (times, show) = (run.trace.times(), |level: f64| Dimension::Level.show(level));
        let missing = |place: &str| {
            let [from, to] = [sound.start, sound.start + sound.seconds()].map(|time| Dimension::Time.show(time));
            Refusal::no_evidence(format!("{place} no stretch of the sound, which plays from {from} to {to}"))
        };
        let judged = evidence.stretches().map(|stretch| sound.between(times[stretch.start], times[stretch.end - 1]));
        let own = level(sound, judged).ok_or_else(|| missing("the judged frames span"))?;
        let mut seen = format!("the sound is at {} on {}", show(own), spans::in_words(run, evidence.judged));
        let mut other = None;
        if let Some(against) = &self.against {
            let seconds = |time| run.timeline.clock.seconds(time);
            let parts =
                evidence.windows(against)?.into_iter().map(|part| sound.between(seconds(part.from), seconds(part.to)));
            let level = level(sound, parts).ok_or_else(|| missing("`against` spans"))?;
            if level == SILENCE {
                return Err(Refusal::no_evidence(
                    "the sound is silent in `against`, so there is nothing to compare with",
                ));
            }
            seen += &format!(", against {}", show(level));
            other = Some(level);
        }
        let (mut energy, mut count) = (0.0, 0);
        let so_far = evidence.stretches().flat_map(|stretch| stretch.skip(1)).filter_map(|sample| {
            let step = sound.between(times[sample - 1], times[sample]);
            (energy, count) = (energy + sound.energy(step.clone()), count + step.len());
            Some((sample, decibels(energy, count)? - other.unwrap_or(0.0)))
        });
        Ok(Measurement {
            value: own - other.unwrap_or(0.0),
            at: Some(run.spot(evidence.judged[0], None)),
            seen,
            series: evidence.series_of(Course::SoFar, so_far),
            details: json!({ "level": own, "against": other }),
            ..Measurement::default()
        })
    }
}
