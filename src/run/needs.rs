//! The runs that a probe wants beside the one under test.

use super::judge::Judge;
use super::{Prepared, Tools, Verdict};
use crate::case::{Expectation, Measure, Setup};
use crate::probe::{Need, Reads, Recording, Refusal};
use crate::schedule::Timeline;

/// Sized, but not yet simulated.
#[derive(Default)]
pub struct Needs<'a> {
    pub other: Option<Prepared<'a>>,
    /// The `versus` variant, and the other run that the probe wants beside that.
    pub versus: Option<(Prepared<'a>, Option<Prepared<'a>>)>,
}

impl<'a> Needs<'a> {
    pub fn of(
        expectation: &Expectation,
        measure: &'a Measure,
        main: &Prepared<'a>,
        tools: &Tools,
    ) -> Result<Self, Refusal> {
        let beside = |run: &Prepared<'a>, variant: Option<&'a Setup>| {
            match measure.probe.describe().need {
                Need::Nothing => None,
                Need::Variant(_) => variant.map(|setup| Prepared::new(setup, tools, Some(run))),
                Need::OneCycle if expectation.is_windowed() => run.retimed(|timeline, _| Some(timeline.unwrapped())),
                Need::OneCycle => run.retimed(Timeline::one_cycle),
                Need::Undisturbed => {
                    run.retimed(|timeline, _| (!timeline.disturbances().is_empty()).then(|| timeline.undisturbed()))
                }
                Need::EveryStep => run.with_every_step(),
            }
            .transpose()
        };
        let versus = |(setup, variant): &'a (Setup, Option<Setup>)| {
            let run = Prepared::new(setup, tools, Some(main))?;
            let other = beside(&run, variant.as_ref())?;
            Ok::<_, Refusal>((run, other))
        };
        let setups = measure.versus.as_ref().and_then(|versus| versus.setups.as_ref());
        Ok(Self { other: beside(main, measure.variant.as_deref())?, versus: setups.map(versus).transpose()? })
    }

    /// The most that is in memory at once.
    pub fn trace_bytes(&self, reads: Reads) -> u64 {
        let bytes = |run: &Option<Prepared>| run.as_ref().map_or(0, |run| run.bytes_kept_for(reads));
        bytes(&self.other).max(self.versus.as_ref().map_or(0, |(run, other)| run.bytes_kept_for(reads) + bytes(other)))
    }

    /// The run that the probe asked for, and its value in the `versus` variant.
    pub fn meet(self, judge: Judge, tools: &Tools) -> Result<(Option<Recording>, Option<f64>), Refusal> {
        let reads = judge.measure.probe.describe().reads;
        let open = |run: Option<Prepared>| run.map(|run| run.open_for(&[reads], tools)).transpose();
        let mut baseline = None;
        if let Some((variant, other)) = self.versus {
            // Its probe reads it alone, and so in a pass of its own.
            let reads = if matches!(reads, Reads::Frames(_)) { Reads::Passes } else { reads };
            baseline = Some(judge.baseline(&variant.play_for(reads, tools)?, open(other)?.as_ref())?);
        }
        Ok((open(self.other)?, baseline))
    }

    /// `run` has been played, and has kept what the probe reads.
    pub fn judge(self, judge: Judge, run: &Recording, tools: &Tools) -> Result<Verdict, Refusal> {
        let (other, baseline) = self.meet(judge, tools)?;
        judge.verdict(run, other.as_ref(), baseline)
    }
}
