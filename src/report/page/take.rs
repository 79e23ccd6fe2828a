//! Motion to draw, whether it was just simulated or comes from a snapshot.

use glam::DAffine3;

use crate::probe::Recording;
use crate::snapshot::StoredMotion;
use crate::trace::nearest_sample;

#[derive(Clone, Copy)]
enum PosesFrom<'a> {
    Run,
    /// The run, carried to the `root` of this other, as `matches` does with `space: root`.
    Carried(&'a Recording),
    Stored(&'a StoredMotion),
}

#[derive(Clone, Copy)]
pub struct Take<'a> {
    pub label: &'a str,
    /// For a stored take, the run that it is compared with, which may lack some of its bones.
    pub run: &'a Recording,
    pub bones: &'a [String],
    pub times: &'a [f64],
    source: PosesFrom<'a>,
}

impl<'a> Take<'a> {
    pub fn of_run(label: &'a str, run: &'a Recording) -> Self {
        Self { label, run, bones: &run.trace.bones, times: run.trace.times(), source: PosesFrom::Run }
    }

    pub fn of_variant(variant: &'a Recording, run: &'a Recording) -> Self {
        let same_root = |&time: &f64| variant.timeline.root_at(time) == run.timeline.root_at(time);
        if variant.trace.times().iter().all(same_root) {
            return Self::of_run("Variant", variant);
        }
        Self { source: PosesFrom::Carried(run), ..Self::of_run("Variant, at this root", variant) }
    }

    pub fn of_snapshot(stored: &'a StoredMotion, run: &'a Recording) -> Self {
        Self { label: "Before", run, bones: &stored.bones, times: &stored.times, source: PosesFrom::Stored(stored) }
    }

    pub fn world(&self, sample: usize, bone: usize) -> DAffine3 {
        match self.source {
            PosesFrom::Run => self.run.trace.pose(sample)[bone],
            PosesFrom::Stored(stored) => stored.pose(sample)[bone],
            PosesFrom::Carried(to) => {
                let root = |run: &Recording| run.timeline.root_at(self.times[sample]).unwrap_or(DAffine3::IDENTITY);
                root(to) * root(self.run).inverse() * self.run.trace.pose(sample)[bone]
            }
        }
    }

    /// A morph weight at each sample.
    pub fn channel(&self, name: &str) -> Option<Vec<f64>> {
        match self.source {
            PosesFrom::Run | PosesFrom::Carried(_) => {
                let trace = &self.run.trace;
                let channel = trace.channels.iter().position(|own| own == name)?;
                Some((0..self.times.len()).map(|sample| trace.channel_values(sample)[channel]).collect())
            }
            PosesFrom::Stored(stored) => stored.channels.iter().find(|own| own.0 == name).map(|own| own.1.clone()),
        }
    }

    /// Offsets smaller than this may be only rounding.
    pub fn precision(&self) -> f64 {
        if let PosesFrom::Stored(stored) = self.source { stored.within / 4.0 } else { 0.0 }
    }

    pub fn sample_near(&self, time: f64) -> usize {
        nearest_sample(self.times, time)
    }
}
