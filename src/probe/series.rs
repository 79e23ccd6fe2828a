//! A probe's value through a run. It is gathered only for those who will look at it.

use super::{Evidence, Recording};
use crate::trace::nearest_sample;

/// How the measured value follows from a series.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Course {
    /// Each point is of its own instant, and the value is the worst of them.
    #[default]
    Worst,
    /// Each point is of its own instant, and the value is their median.
    Median,
    /// Each point is of the run up to its instant, and the value is the last.
    SoFar,
}

/// One that nobody asked for has no samples, and ignores what it is given.
#[derive(Clone, Debug, Default)]
pub struct Series {
    pub course: Course,
    /// Of every sample of the run.
    times: Vec<f64>,
    /// One for each sample, in the base unit of the probe's dimension. `None` where nothing was measured.
    pub values: Vec<Option<f64>>,
    /// A sample with no value was only not looked at, so a line goes on past it.
    pub is_sparse: bool,
}

impl Series {
    pub fn over(run: &Recording, course: Course) -> Self {
        let times = run.trace.times().to_vec();
        Self { course, values: vec![None; times.len()], times, is_sparse: false }
    }

    pub fn sparse(self) -> Self {
        Self { is_sparse: true, ..self }
    }

    /// A value so far holds until the next one is set.
    pub fn set(&mut self, sample: usize, value: f64) {
        if sample >= self.values.len() || !value.is_finite() {
            return;
        }
        if self.course == Course::SoFar
            && let Some(last) = self.values[..sample].iter().rposition(Option::is_some)
        {
            let held = self.values[last];
            self.values[last..sample].fill(held);
        }
        self.values[sample] = Some(value);
    }

    /// Keeps the highest value that a sample is given.
    pub fn raise(&mut self, sample: usize, value: f64) {
        self.keep(sample, value, f64::max);
    }

    /// As `raise`, at the nearest sample, for an instant that may lie between two.
    pub fn raise_near(&mut self, time: f64, value: f64) {
        self.keep_near(time, value, f64::max);
    }

    pub fn lower_near(&mut self, time: f64, value: f64) {
        self.keep_near(time, value, f64::min);
    }

    fn keep_near(&mut self, time: f64, value: f64, worse: fn(f64, f64) -> f64) {
        if !self.times.is_empty() {
            self.keep(nearest_sample(&self.times, time), value, worse);
        }
    }

    fn keep(&mut self, sample: usize, value: f64, worse: fn(f64, f64) -> f64) {
        if let Some(&known) = self.values.get(sample) {
            self.set(sample, known.map_or(value, |known| worse(known, value)));
        }
    }

    /// The times and values to draw a line through. A NaN breaks it.
    pub fn line(&self) -> impl Iterator<Item = (f64, f64)> {
        let points = self.times.iter().zip(&self.values).filter(|(_, value)| value.is_some() || !self.is_sparse);
        points.map(|(&time, value)| (time, value.unwrap_or(f64::NAN)))
    }
}

impl Evidence<'_> {
    /// To be filled as the probe measures.
    pub fn series(&self, course: Course) -> Series {
        if self.illustrates { Series::over(self.run, course) } else { Series::default() }
    }

    /// From samples and their values, which are read only if a series is wanted.
    pub fn series_of(&self, course: Course, points: impl IntoIterator<Item = (usize, f64)>) -> Series {
        let mut series = self.series(course);
        if self.illustrates {
            for (sample, value) in points {
                series.set(sample, value);
            }
        }
        series
    }

    /// Of values that come in the order of their samples.
    pub fn mean_so_far(&self, points: impl IntoIterator<Item = (usize, f64)>) -> Series {
        let (mut sum, mut count) = (0.0, 0.0);
        let mean = |(sample, value)| {
            (sum, count) = (sum + value, count + 1.0);
            (sample, sum / count)
        };
        self.series_of(Course::SoFar, points.into_iter().map(mean))
    }

    /// Of things that happen at these times, in any order.
    pub fn count_so_far(&self, times: impl IntoIterator<Item = f64>) -> Series {
        if !self.illustrates {
            return Series::default();
        }
        let mut samples: Vec<_> = times.into_iter().map(|time| self.run.sample_near(time)).collect();
        samples.sort_unstable();
        let last = self.judged[self.judged.len() - 1].max(samples.last().copied().unwrap_or(0));
        let count = |sample: usize| (sample, samples.partition_point(|&own| own <= sample) as f64);
        self.series_of(Course::SoFar, (self.judged[0]..=last).map(count))
    }
}
