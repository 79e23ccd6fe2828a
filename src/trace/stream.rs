//! Frames, handed out one at a time.

use glam::DAffine3;

use super::transforms::are_finite;
use super::{Event, Trace};
use crate::base::mistake::Mistake;

/// What an engine gives for one sample: a transform for each bone, and a value for each channel.
pub struct Output<'a> {
    pub time: f64,
    pub world: &'a [DAffine3],
    pub channels: &'a [f64],
}

/// A run that is being played.
pub trait Stream {
    /// Takes the steps up to the next sample. A step that cannot be honoured is an error, never skipped.
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake>;

    /// Once the run is over: its events in time order, if the engine reports any.
    fn take_events(&mut self) -> Option<Vec<Event>> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Its index in the run.
    pub sample: usize,
    pub time: f64,
    pub world: &'a [DAffine3],
    pub channels: &'a [f64],
    /// Whether no number in it is NaN or infinite.
    pub is_finite: bool,
}

impl<'a> Frame<'a> {
    pub fn new(sample: usize, Output { time, world, channels }: Output<'a>) -> Self {
        Self {
            sample,
            time,
            world,
            channels,
            is_finite: are_finite(bytemuck::cast_slice(world)) && are_finite(channels),
        }
    }
}

/// Numbers and checks a stream's samples, while they are still in the cache.
pub struct Reader<'a> {
    stream: Box<dyn Stream + 'a>,
    count: usize,
}

impl<'a> Reader<'a> {
    pub fn new(stream: Box<dyn Stream + 'a>) -> Self {
        Self { stream, count: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Frame<'_>>, Mistake> {
        let Some(output) = self.stream.next()? else { return Ok(None) };
        self.count += 1;
        Ok(Some(Frame::new(self.count - 1, output)))
    }

    /// How many frames have been read.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Plays to the end. `trace` keeps what it is meant to, and `visit` sees every frame.
    pub fn fill(mut self, trace: &mut Trace, mut visit: impl FnMut(&Frame)) -> Result<(), Mistake> {
        while let Some(frame) = self.next()? {
            trace.add(&frame)?;
            visit(&frame);
        }
        trace.events = self.stream.take_events();
        Ok(())
    }
}

struct Kept<'a> {
    trace: &'a Trace,
    samples: std::ops::Range<usize>,
}

impl Stream for Kept<'_> {
    fn next(&mut self) -> Result<Option<Output<'_>>, Mistake> {
        let output = |Frame { time, world, channels, .. }| Output { time, world, channels };
        Ok(self.samples.next().map(|sample| output(self.trace.frame(sample))))
    }

    fn take_events(&mut self) -> Option<Vec<Event>> {
        self.trace.events.clone()
    }
}

impl Trace {
    /// It must keep every pose.
    pub fn stream(&self) -> impl Stream {
        Kept { trace: self, samples: 0..self.times().len() }
    }
}
