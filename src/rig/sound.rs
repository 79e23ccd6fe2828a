//! The sound that goes with a rig.

use std::ops::Range;

/// In samples. It keeps a time that falls on a sample from rounding to the one before.
const ROUNDING: f64 = 1e-6;

pub struct Sound {
    /// The time in the run at which it begins.
    pub start: f64,
    /// Samples in a second.
    pub rate: f64,
    /// The mean over the channels of each sample's square. Full scale is 1.
    pub power: Vec<f32>,
}

impl Sound {
    pub fn seconds(&self) -> f64 {
        self.power.len() as f64 / self.rate
    }

    /// The samples between two times of the run, as far as the sound goes.
    pub fn between(&self, from: f64, to: f64) -> Range<usize> {
        let [from, to] =
            [from, to].map(|time| (((time - self.start) * self.rate + ROUNDING) as usize).min(self.power.len()));
        from..to.max(from)
    }

    /// The sum of the samples' squares.
    pub fn energy(&self, samples: Range<usize>) -> f64 {
        self.power[samples].iter().copied().map(f64::from).sum()
    }
}
