//! The times of a run's frames, made one at a time.

use std::iter::Peekable;

use super::{Action, Pace, SAME_INSTANT, Sampling, Timeline, stored_time_error};
use crate::base::random::Random;

#[derive(Clone, Copy)]
pub struct Frame {
    pub time: f64,
    pub sample: bool,
    pub hitch: bool,
}

/// A hitch is one long frame that starts at the first frame at or after its time. A steady run
/// then takes a short step back onto its grid, so that it still shares instants with its twin.
pub struct Frames<'a> {
    timeline: &'a Timeline,
    /// Of the last frame given; `None` before the first.
    time: Option<f64>,
    count: u64,
    /// Where the grid of steady frames starts: 0, or the last sample if those are not every frame.
    grid_start: f64,
    next_sample: u64,
    hitches: Peekable<std::vec::IntoIter<(f64, f64)>>,
    random: Random,
}

impl<'a> Frames<'a> {
    pub fn new(timeline: &'a Timeline) -> Self {
        let hitch = |event: &super::Event| {
            if let Action::Hitch(seconds) = event.action { Some((event.at, seconds)) } else { None }
        };
        let hitches: Vec<_> = timeline.events.iter().filter_map(hitch).collect();
        let seed = if let Pace::Jitter { seed, .. } = timeline.pace { seed } else { 0 };
        Self {
            timeline,
            time: None,
            count: 0,
            grid_start: 0.0,
            next_sample: 0,
            hitches: hitches.into_iter().peekable(),
            random: Random::new(seed, 0),
        }
    }

    /// When the frame that starts at `time` would end.
    fn paced(&mut self, time: f64) -> f64 {
        let clock = self.timeline.clock;
        match &self.timeline.pace {
            Pace::Steady => {
                let passed = (clock.frames_in(time - self.grid_start) + 1e-6).floor();
                self.grid_start + clock.time_of(passed + 1.0)
            }
            Pace::Jitter { share, .. } => time + clock.time_of(1.0 + self.random.between(-share, *share)),
            Pace::Listed(lengths) => time + lengths[(self.count % lengths.len() as u64) as usize],
        }
    }

    fn sample_time(&self) -> Option<f64> {
        let Timeline { sampling, clock, duration, .. } = self.timeline;
        (self.next_sample < sampling.count(*clock, *duration))
            .then(|| sampling.time(self.next_sample, *clock, *duration))
    }

    /// Cuts the frame short if a sample comes first. Samples inside a hitch are lost, as frames are.
    fn towards_sample(&mut self, end: f64, hitched: bool) -> Option<Frame> {
        while hitched && self.sample_time()? < end - SAME_INSTANT {
            self.next_sample += 1;
        }
        let sample = self.sample_time()?;
        if end < sample - SAME_INSTANT {
            return Some(Frame { time: end, sample: false, hitch: hitched });
        }
        self.next_sample += 1;
        self.grid_start = sample;
        Some(Frame { time: sample, sample: true, hitch: hitched })
    }

    fn is_past_end(&self, end: f64) -> bool {
        let Timeline { duration, frame_limit, clock, .. } = self.timeline;
        match frame_limit {
            Some(limit) => self.count > *limit,
            None => end > duration + stored_time_error(*duration).min(clock.time_of(0.25)),
        }
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let hitch = self.time.and_then(|time| self.hitches.next_if(|&(at, _)| at <= time + SAME_INSTANT));
        let end = match (self.time, hitch) {
            (None, _) => 0.0,
            (Some(time), Some((_, seconds))) => time + seconds,
            (Some(time), None) => self.paced(time),
        };
        self.count += u64::from(self.time.is_some());
        let frame = match self.timeline.sampling {
            // A hitch that has begun is played out, even past the end.
            Sampling::Every if hitch.is_none() && self.is_past_end(end) => return None,
            // A frame of no length is stepped, but a trace has one sample for each instant.
            Sampling::Every => Frame { time: end, sample: self.time != Some(end), hitch: hitch.is_some() },
            _ => self.towards_sample(end, hitch.is_some())?,
        };
        self.time = Some(frame.time);
        Some(frame)
    }
}
