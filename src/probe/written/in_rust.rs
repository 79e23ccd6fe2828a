//! Probes written in a user's own crate. All that is `pub` here is the crate's public API.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::panics;
use crate::base::quantity::{Amount, Dimension};
use crate::probe::{Descriptor, Evidence, Limiting, Limits, Measurement, Probe, Refusal, Values, Violations};
use crate::trace::rows;

/// A probe for [`Harness::probe`](crate::Harness::probe). The type is the struct of its own
/// arguments in a case; the runner handles `name`, `max`, `min`, `during`, `except`, `fails` and
/// `versus`.
pub trait CustomProbe: DeserializeOwned + Send + Sync + 'static {
    /// What the value is, and so how a case writes `max` and `min`.
    const UNIT: Unit;

    /// The limit if the case gives none. Without one, the case must.
    const MAX: Option<f64> = None;

    /// Measures the motion. An `Err` says why there was nothing to measure, and fails the test.
    fn measure(&self, motion: &Motion) -> Result<Finding, String>;
}

/// The unit of a [`Finding`]'s value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Unit {
    Metres,
    Seconds,
    Degrees,
    MetresPerSecond,
    Ratio,
    Count,
}

/// The samples of a run that a probe is to judge: at least one, all finite, in metres with Y up.
/// A sample or a bone out of range panics, which fails the test.
pub struct Motion<'a> {
    evidence: &'a Evidence<'a>,
    /// Whether the probe has asked for every bone, and so means to judge them all.
    lists_bones: AtomicBool,
}

impl Motion<'_> {
    /// The bones' names. A bone is its index here.
    pub fn bones(&self) -> &[String] {
        self.lists_bones.store(true, Ordering::Relaxed);
        &self.evidence.run.trace.bones
    }

    /// The bone of this name, or a message that suggests the nearest.
    pub fn bone(&self, name: &str) -> Result<usize, String> {
        let names = self.evidence.run.trace.bone_names();
        let missing =
            || format!("there is no bone `{name}`: {}", crate::base::text::suggestion(name, names.iter().copied()));
        names.iter().position(|known| *known == name).ok_or_else(missing)
    }

    /// The bone's parent, if it has one.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        self.evidence.run.trace.parents[bone]
    }

    /// The samples, in time order.
    pub fn samples(&self) -> std::ops::Range<usize> {
        0..self.evidence.judged.len()
    }

    /// In seconds.
    pub fn time(&self, sample: usize) -> f64 {
        self.evidence.run.trace.times()[self.evidence.judged[sample]]
    }

    /// The top three rows of the bone's world matrix, row by row.
    pub fn world(&self, sample: usize, bone: usize) -> [f64; 12] {
        rows(&self.evidence.run.trace.pose(self.evidence.judged[sample])[bone])
    }

    /// Of the bone's origin.
    pub fn position(&self, sample: usize, bone: usize) -> [f64; 3] {
        self.evidence.run.trace.position(self.evidence.judged[sample], bone).to_array()
    }

    /// A morph weight, or another number that the engine reports.
    pub fn channel(&self, sample: usize, name: &str) -> Option<f64> {
        let trace = &self.evidence.run.trace;
        Some(
            trace.channel_values(self.evidence.judged[sample])
                [trace.channels.iter().position(|known| known == name)?],
        )
    }
}

/// What a [`CustomProbe`] measured.
#[derive(Clone, Debug)]
pub struct Finding {
    value: f64,
    seen: String,
    at: Option<(usize, usize)>,
}

impl Finding {
    /// `seen` is a sentence for the person who reads the failure.
    pub fn new(value: f64, seen: impl Into<String>) -> Self {
        Self { value, seen: seen.into(), at: None }
    }

    /// Says where the value was measured.
    #[must_use]
    pub fn at(self, sample: usize, bone: usize) -> Self {
        Self { at: Some((sample, bone)), ..self }
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Adapted<P>(P);

impl<P: CustomProbe> Probe for Adapted<P> {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = match P::UNIT {
            Unit::Metres => Dimension::Length,
            Unit::Seconds => Dimension::Time,
            Unit::Degrees => Dimension::Angle,
            Unit::MetresPerSecond => Dimension::Speed,
            Unit::Ratio => Dimension::Ratio,
            Unit::Count => Dimension::Count,
        };
        Descriptor {
            limits: P::MAX.map_or(Limiting::Required, |max| Limiting::Usual(Limits::at_most(Amount::Fixed(max)))),
            values: Values::Signed,
            ..Descriptor::of(dimension)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let measure = || {
            let (run, motion) = (evidence.run, Motion { evidence, lists_bones: AtomicBool::new(false) });
            let Finding { value, seen, at } = self.0.measure(&motion).map_err(Refusal::no_evidence)?;
            if motion.lists_bones.into_inner() {
                run.require_present(None)?;
            }
            let mut violations = Violations::default();
            if let Some(((_, bone), size)) = at.zip(evidence.past_limits(value)) {
                violations.add(&run.trace.bones[bone], evidence.judged_times(), size);
            }
            let illustration =
                evidence.point_at(at.map(|(sample, bone)| (run.trace.times()[evidence.judged[sample]], bone)));
            let at = at.map(|(sample, bone)| run.spot(evidence.judged[sample], Some(bone)));
            Ok(Measurement { value, at, seen, violations, illustration, ..Measurement::default() })
        };
        panics::guard(measure).map_err(|panic| Refusal::Failed(vec![format!("the probe {panic}")]))?
    }
}
