//! When something moves and when it holds, to the sample.

use std::ops::Range;

use glam::DVec3;

use super::path::{Reach, speeds};
use super::signal::{Gauge, Signal, scan};
use crate::base::bounds::Bounds;
use crate::base::maths::median;
use crate::probe::spans::runs;
use crate::probe::{Evidence, Recording, Refusal};

/// A move must get this many times faster than stillness, or it is a hold that trembles at the limit.
const DEFINITE: f64 = 3.0;

/// The speed of each step of a run, and the speed at or below which that is a hold.
pub struct Activity<'a> {
    run: &'a Recording,
    speeds: Vec<f64>,
    still: f64,
    definite: f64,
    rate: f64,
}

/// A move or a hold.
#[derive(Clone)]
pub struct Phase {
    pub times: [f64; 2],
    /// The steps that lie wholly or partly in it.
    pub steps: Range<usize>,
}

impl<'a> Activity<'a> {
    /// Several signals move when any of them does.
    pub fn of(run: &'a Recording, signals: &[Signal], still: Option<f64>) -> Self {
        let times = run.trace.times();
        let reaches: Vec<_> = signals.iter().map(|signal| Reach::of(times, &signal.values, signal.noise)).collect();
        let mut fastest = vec![0.0_f64; times.len() - 1];
        for (signal, _) in signals.iter().zip(&reaches).filter(|(_, reach)| reach.still.is_finite()) {
            for (top, speed) in fastest.iter_mut().zip(speeds(times, &signal.values)) {
                *top = top.max(speed);
            }
        }
        Self::new(run, fastest, &reaches, still)
    }

    /// As `of`, in two passes over a run that need not be kept. It also gives the furthest that any gauge ranges.
    pub fn scanned(evidence: &Evidence<'a>, run: &'a Recording, gauges: &mut [Gauge]) -> Result<(Self, f64), Refusal> {
        let (times, mut before) = (run.trace.times(), vec![DVec3::ZERO; gauges.len()]);
        let mut speed = |sample: usize, gauge: usize, value: DVec3| {
            let distance = std::mem::replace(&mut before[gauge], value).distance(value);
            if sample == 0 { 0.0 } else { distance / (times[sample] - times[sample - 1]) }
        };
        let mut ranges = vec![(Bounds::EMPTY, 0.0_f64); gauges.len()];
        scan(evidence.frames_of(run)?, gauges, |sample, values| {
            for (gauge, ((bounds, top), &value)) in ranges.iter_mut().zip(values).enumerate() {
                (*bounds, *top) = (bounds.with(value), top.max(speed(sample, gauge, value)));
            }
        })?;
        let reaches =
            ranges.iter().zip(&*gauges).map(|((bounds, top), gauge)| Reach::new(bounds.size(), *top, gauge.noise));
        let (reaches, mut fastest) = (reaches.collect::<Vec<_>>(), Vec::with_capacity(times.len()));
        scan(evidence.frames_of(run)?, gauges, |sample, values| {
            let moving = (0..values.len()).filter(|&gauge| reaches[gauge].still.is_finite());
            let top = moving.map(|gauge| speed(sample, gauge, values[gauge])).fold(0.0, f64::max);
            fastest.extend((sample > 0).then_some(top));
        })?;
        let extent = reaches.iter().map(|reach| reach.extent).fold(0.0, f64::max);
        Ok((Self::new(run, fastest, &reaches, None), extent))
    }

    fn new(run: &'a Recording, speeds: Vec<f64>, reaches: &[Reach], still: Option<f64>) -> Self {
        let own = reaches.iter().map(|reach| reach.still).filter(|still| still.is_finite()).reduce(f64::max);
        let definite = still.or(own.map(|own| DEFINITE * own)).unwrap_or(0.0);
        Self { run, speeds, still: still.or(own).unwrap_or(0.0), definite, rate: run.working_rate() }
    }

    pub fn moves(&self, samples: Range<usize>) -> Vec<Phase> {
        let mut moves: Vec<Phase> = Vec::new();
        for steps in runs(samples.start..samples.end - 1, |step| self.speeds[step] > self.still) {
            let (first, last) = (steps.start, steps.end - 1);
            let times = self.run.trace.times();
            let from = self.frame_inside(first, (first + 1).min(last)).unwrap_or(times[first]);
            let to = self.frame_inside(last, last.saturating_sub(1).max(first)).unwrap_or(times[last + 1]);
            match moves.last_mut() {
                // Fine samples catch the instant of rest in a turn, which no frame would show.
                Some(before) if (from - before.times[1]) * self.rate < 0.99 => {
                    *before = Phase { times: [before.times[0], to], steps: before.steps.start..steps.end }
                }
                _ => moves.push(Phase { times: [from, to], steps }),
            }
        }
        moves.retain(|phase| phase.steps.clone().any(|step| self.speeds[step] > self.definite));
        moves
    }

    pub fn holds(&self, samples: Range<usize>) -> Vec<Phase> {
        let times = self.run.trace.times();
        let (mut holds, mut start) = (Vec::new(), (times[samples.start], samples.start));
        let end = Phase { times: [times[samples.end - 1]; 2], steps: samples.end - 1..samples.end - 1 };
        for next in self.moves(samples).into_iter().chain([end]) {
            if next.steps.start > start.1 {
                holds.push(Phase { times: [start.0, next.times[0]], steps: start.1..next.steps.start });
            }
            start = (next.times[1], next.steps.end);
        }
        holds
    }

    /// Whether a hold comes to rest, and is not just the slow part of a turn.
    pub fn rests_in(&self, hold: &Phase) -> bool {
        median(self.speeds[hold.steps.clone()].to_vec())
            .is_some_and(|speed| speed * self.definite <= self.still * self.still)
    }

    /// A move keyed on a frame that falls between two samples fills only part of its end step. This
    /// is the time of that frame, if the step has one and is slower than the `inner` one beside it.
    fn frame_inside(&self, step: usize, inner: usize) -> Option<f64> {
        let [from, to] = [step, step + 1].map(|sample| self.run.trace.times()[sample] * self.rate);
        let frame = (from + 1e-6).ceil();
        let is_partial = to - from < 1.0 && frame < to - 1e-6 && self.speeds[step] < 0.95 * self.speeds[inner];
        is_partial.then(|| frame / self.rate)
    }

    /// A whole number of frames comes out exact, so that it meets a limit of as many.
    pub fn seconds(&self, Phase { times: [from, to], .. }: &Phase) -> f64 {
        let clock = self.run.timeline.clock;
        let whole = |frames: f64| Some(frames.round()).filter(|whole| (whole - frames).abs() < 1e-6);
        let exact = whole(clock.frames_in(to - from)).map(|frames| clock.time_of(frames));
        exact.or_else(|| Some(whole((to - from) * self.rate)? / self.rate)).unwrap_or(to - from)
    }
}
