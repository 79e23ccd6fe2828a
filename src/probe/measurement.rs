//! What a probe returns.

use serde::Serialize;

use super::{Illustration, Refusal, Series, Violations};

#[derive(Default)]
pub struct Measurement {
    /// The headline value, in the base unit of the probe's dimension.
    pub value: f64,
    pub at: Option<Spot>,
    /// What a person would see, as a sentence with the bone and frames in it.
    pub seen: String,
    /// The usual cause, shown if the value is past the limit that the probe guards.
    pub likely: Option<String>,
    /// A fault that the headline value cannot show. It fails the test whatever the value.
    pub breach: Option<String>,
    /// Each separate place at which the limits in force are broken, and each breach. A value of the whole run,
    /// such as a mean, has none.
    pub violations: Violations,
    /// A maximum that follows from the motion, for a probe with no fixed default.
    pub natural_max: Option<f64>,
    /// These two are empty unless [`Evidence::illustrates`](super::Evidence::illustrates).
    pub series: Series,
    pub illustration: Illustration,
    pub remarks: Remarks,
    /// A JSON object, for users' programs. Nothing in rigprobe reads it.
    pub details: serde_json::Value,
}

/// What a few probes have to tell beside their value. A verdict keeps it.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// Lines of text that a failure shows.
    pub chart: Vec<String>,
    /// Every move, whether or not it is at fault.
    pub moves: Vec<ChartedMove>,
    /// Two runs were held to the same bits.
    pub is_exact: bool,
    /// The value depends on the frame rate, so a failure may be no fault.
    pub is_rough: bool,
}

#[derive(Clone, Debug)]
pub struct ChartedMove {
    pub distance: f64,
    pub chart: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Spot {
    pub t: f64,
    pub frame: i64,
    pub bone: Option<String>,
}

/// Keeps the first of the largest values offered. A NaN counts as largest, so it is never lost.
pub struct Largest<T>(pub Option<(f64, T)>);

impl<T> Default for Largest<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Largest<T> {
    pub fn offer(&mut self, value: f64, place: T) {
        if self.0.as_ref().is_none_or(|(largest, _)| value > *largest || value.is_nan()) {
            self.0 = Some((value, place));
        }
    }

    pub fn or_refuse(self, why: &str) -> Result<(f64, T), Refusal> {
        self.0.ok_or_else(|| Refusal::no_evidence(why))
    }
}

impl<T> FromIterator<(f64, T)> for Largest<T> {
    fn from_iter<I: IntoIterator<Item = (f64, T)>>(offers: I) -> Self {
        let mut largest = Self::default();
        for (value, place) in offers {
            largest.offer(value, place);
        }
        largest
    }
}
