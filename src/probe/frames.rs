//! Reading a run one frame at a time, whether or not its poses are kept.

use glam::DAffine3;

use super::{Evidence, Lack, Measurement, Reads, Recording, Refusal, Side};
use crate::base::mistake::Mistake;
use crate::base::{limits, panics};
use crate::trace::{Frame, Reader, Stream, Trace};

/// Plays a run whose poses are not kept.
pub trait Player: Send + Sync {
    fn start<'a>(&'a self, run: &'a Recording) -> Result<Box<dyn Stream + 'a>, Mistake>;
}

/// A probe that needs to see each frame only once.
pub trait Folding {
    /// The run in `evidence` has its times and names, but may have no poses.
    fn start<'a>(&'a self, evidence: Evidence<'a>) -> Result<Box<dyn Fold + 'a>, Refusal>;
}

/// A measurement in progress.
pub trait Fold {
    /// Gets each judged frame, in order.
    fn see(&mut self, frame: &Frame) -> Result<(), Refusal>;

    fn finish(self: Box<Self>) -> Result<Measurement, Refusal>;
}

/// A probe that reads the whole history of a few bones.
pub trait ChoosesBones {
    /// Every bone that it may read. The run has no poses yet.
    fn bones_to_keep(&self, run: &Recording) -> Result<Vec<usize>, Refusal>;
}

/// A run's frames, from its start.
pub struct Frames<'a> {
    run: &'a Recording,
    reader: Reader<'a>,
    /// It is the run that a probe asked for, in which a NaN is refused wherever it is.
    is_other: bool,
}

impl Frames<'_> {
    pub fn next(&mut self) -> Result<Option<Frame<'_>>, Refusal> {
        match self.reader.next()? {
            Some(frame) if self.is_other && !frame.is_finite => {
                Err(self.run.not_finite(self.run.trace.culprit_in(&frame), frame.sample, Side::Other))
            }
            frame => Ok(frame),
        }
    }

    /// The frame of a sample that has not yet been read.
    pub fn advance_to(&mut self, sample: usize) -> Result<Option<Frame<'_>>, Refusal> {
        while self.reader.count() < sample && self.next()?.is_some() {}
        self.next()
    }

    pub fn for_each(mut self, mut visit: impl FnMut(&Frame) -> Result<(), Refusal>) -> Result<(), Refusal> {
        while let Some(frame) = self.next()? {
            visit(&frame)?;
        }
        Ok(())
    }
}

impl Recording {
    pub fn reader(&self) -> Result<Reader<'_>, Mistake> {
        Ok(Reader::new(match &self.player {
            Some(player) => player.start(self)?,
            None => Box::new(self.trace.stream()),
        }))
    }

    /// Plays a run that has no poses yet, and gives a trace of the bones that these probes read.
    pub fn play_keeping(&self, reads: &[Reads], visit: impl FnMut(&Frame)) -> Result<Trace, Refusal> {
        let mut bones = Vec::new();
        for reads in reads {
            if let Reads::Bones(probe) = reads {
                // A probe that cannot choose says so when it is measured.
                bones.extend(panics::guard(|| probe.bones_to_keep(self).ok()).ok().flatten().into_iter().flatten());
            }
        }
        bones.sort_unstable();
        bones.dedup();
        let bytes = bones.len() * self.trace.times().len() * size_of::<DAffine3>();
        limits::TRACE_BYTES.check(bytes as u64).map_err(Mistake::new)?;
        let mut trace = self.trace.keeping(bones);
        self.reader()?.fill(&mut trace, visit)?;
        Ok(trace)
    }

    pub fn not_finite(&self, name: &str, sample: usize, side: Side) -> Refusal {
        let whose = match side {
            Side::This => "the run",
            Side::Other => "the other run",
            Side::Both => "the run, and the other is not finite either",
        };
        Lack::NotFinite(side).because(format!("`{name}` is NaN or infinite at frame {} of {whose}", self.frame(sample)))
    }
}

impl<'a> Evidence<'a> {
    /// `run` is this evidence's own, or its other.
    pub fn frames_of(&self, run: &'a Recording) -> Result<Frames<'a>, Refusal> {
        Ok(Frames { run, reader: run.reader()?, is_other: !std::ptr::eq(run, self.run) })
    }

    /// Measures with a playing that is the probe's alone.
    pub fn fold(&self, probe: &dyn Folding) -> Result<Measurement, Refusal> {
        let mut fold = probe.start(*self)?;
        if self.run.player.is_none() {
            self.judged.iter().try_for_each(|&sample| fold.see(&self.run.trace.frame(sample)))?;
        } else {
            let is_judged = |frame: &Frame| self.judged.binary_search(&frame.sample).is_ok();
            self.frames_of(self.run)?.for_each(|frame| if is_judged(frame) { fold.see(frame) } else { Ok(()) })?;
        }
        fold.finish()
    }
}
