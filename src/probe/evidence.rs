//! What a probe may look at.

use std::ops::Range;

use super::{Recording, Refusal, spans};
use crate::base::window::{Marks, Window, Windows};
use crate::schedule::SAME_INSTANT;

#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub run: &'a Recording,
    /// The samples that `during` and `except` leave, in order. Never empty.
    pub judged: &'a [usize],
    /// Whether the case gave `during` or `except`.
    pub windowed: bool,
    /// Whether it gave `during`, and so chose these samples, and did not only leave others out.
    pub chosen: bool,
    /// The run that the probe asked for.
    pub other: Option<&'a Recording>,
    pub marks: &'a Marks,
    /// The upper limit in force, for a probe that says where it was first passed.
    pub max: Option<f64>,
    /// The lower limit in force, for a probe that must choose the worst of several values.
    pub min: Option<f64>,
    /// Someone will look at the measurement, so it is to have its series and its illustration.
    pub illustrates: bool,
}

impl<'a> Evidence<'a> {
    pub fn is_over(&self, value: f64) -> bool {
        self.max.is_some_and(|max| value > max)
    }

    pub fn is_under(&self, value: f64) -> bool {
        self.min.is_some_and(|min| value < min)
    }

    /// The size of a violation, if the value is past either limit.
    pub fn past_limits(&self, value: f64) -> Option<f64> {
        if self.is_under(value) { Some(-value) } else { self.is_over(value).then_some(value) }
    }

    /// Of the first and the last judged sample.
    pub fn judged_times(&self) -> [f64; 2] {
        [self.judged[0], self.judged[self.judged.len() - 1]].map(|sample| self.run.trace.times()[sample])
    }

    /// The windows in one of a probe's own arguments.
    pub fn windows(&self, written: &Windows) -> Result<Vec<Window>, Refusal> {
        let windows = self.marks.windows(written)?;
        windows.iter().try_for_each(|&window| self.run.check_window(window))?;
        Ok(windows)
    }

    /// The stretches in which motion should die away: the case's windows; or else its holds; or
    /// else what follows the last cause of motion. Never empty, and each has three samples or more.
    pub fn holds(&self) -> Result<Vec<Range<usize>>, Refusal> {
        let (run, times) = (self.run, self.run.trace.times());
        let mut holds: Vec<_> = match (self.marks.holds(), run.timeline.causes()) {
            _ if self.windowed => self.stretches().collect(),
            (Some(holds), _) => holds.iter().map(|&hold| run.samples_in(hold)).collect(),
            (None, causes) => {
                let last = causes.map_or(0.0, |(_, last)| last);
                std::iter::once(times.partition_point(|&time| time < last - SAME_INSTANT)..times.len()).collect()
            }
        };
        holds.sort_by_key(|hold| hold.end);
        match holds.iter().all(|hold| hold.len() >= 3) {
            true => Ok(holds),
            false => Err(Refusal::no_evidence(
                "the run has no hold of three samples or more; add a `hold` event, or give `during`",
            )),
        }
    }

    /// As `stretches`, but also broken where the schedule teleports or resets the rig.
    pub fn unbroken(&self) -> Vec<Range<usize>> {
        let times = self.run.trace.times();
        let joined = |&a: &usize, &b: &usize| a + 1 == b && !self.run.timeline.jumps_between(times[a], times[b]);
        self.judged.chunk_by(joined).map(|stretch| stretch[0]..stretch[0] + stretch.len()).collect()
    }

    /// The judged samples as unbroken stretches.
    pub fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        spans::unbroken(self.judged)
    }

    /// Whether an instant lies in a judged stretch, on a sample or between two.
    pub fn judges(&self, time: f64) -> bool {
        let times = self.run.trace.times();
        self.stretches()
            .any(|part| (times[part.start] - SAME_INSTANT..=times[part.end - 1] + SAME_INSTANT).contains(&time))
    }

    /// For a probe that needs every step: the run that has them, and the judged stretches as its samples.
    pub fn finely(&self) -> (&'a Recording, Vec<Range<usize>>) {
        let (times, fine) = (self.run.trace.times(), self.other.unwrap_or(self.run));
        let stretches = self.stretches().map(|part| fine.samples_between([times[part.start], times[part.end - 1]]));
        (fine, stretches.collect())
    }
}
