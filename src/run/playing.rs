//! Plays a run once for all of its probes. Those that fold see each frame as it comes, and the run keeps only the
//! bones that the others read.

use super::judge::{Judge, Question};
use super::needs::Needs;
use super::{Tools, Verdict};
use crate::base::mistake::Mistake;
use crate::base::panics;
use crate::probe::{Fold, Reads, Recording, Refusal};
use crate::trace::{Frame, Trace};

/// Even a bug in one probe leaves the others their verdicts.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    panics::guard(work)
        .unwrap_or_else(|panic| Err(Refusal::Mistake(Mistake::new(format!("a bug in rigprobe {panic}")))))
}

/// A probe that is folding over the frames.
struct Watching<'a> {
    question: &'a Question<'a>,
    fold: Result<Box<dyn Fold + 'a>, Refusal>,
    /// The judged samples that are still to come.
    waiting: &'a [usize],
    takes_nan: bool,
}

impl Watching<'_> {
    fn see(&mut self, frame: &Frame) {
        let (Some((&next, rest)), Ok(fold)) = (self.waiting.split_first(), &mut self.fold) else { return };
        if next != frame.sample {
            return;
        }
        // After a NaN the probe is refused whatever it finds.
        let is_seen = frame.is_finite || self.takes_nan;
        self.waiting = if is_seen { rest } else { &[] };
        if let Some(Err(refusal)) = is_seen.then(|| guarded(|| fold.see(frame))) {
            self.fold = Err(refusal);
        }
    }

    fn verdict(self, trace: &Trace) -> Result<Verdict, Refusal> {
        self.question.require_finite(trace)?;
        guarded(|| self.question.verdict(self.fold?.finish()?))
    }
}

/// Plays a run that has no poses yet, and gives the verdicts of `folding`, which must be probes that fold. The run
/// then has the bones that the probes in `reads` want.
pub fn fold_and_keep(
    run: &mut Recording,
    folding: Vec<(Judge, Needs)>,
    reads: &[Reads],
    tools: &Tools,
) -> Result<Vec<Result<Verdict, Refusal>>, Refusal> {
    let met: Vec<_> = folding.into_iter().map(|(judge, needs)| (judge, guarded(|| needs.meet(judge, tools)))).collect();
    let questions = met.iter().map(|(judge, met)| {
        let (other, baseline) = met.as_ref().map_err(Clone::clone)?;
        judge.ask(run, other.as_ref(), *baseline)
    });
    let questions: Vec<_> = questions.collect();
    let mut watching: Vec<Result<_, Refusal>> = Vec::new();
    for (question, (judge, _)) in questions.iter().zip(&met) {
        let probe = judge.measure.probe.describe();
        watching.push(question.as_ref().map_err(Clone::clone).map(|question| {
            let fold = match probe.reads {
                Reads::Frames(folding) => guarded(|| folding.start(question.evidence())),
                _ => Err(Refusal::no_evidence("the probe does not fold")),
            };
            Watching { question, fold, waiting: question.evidence().judged, takes_nan: probe.takes_nan }
        }));
    }
    let trace = run.play_keeping(reads, |frame| {
        for probe in watching.iter_mut().flatten() {
            probe.see(frame);
        }
    })?;
    let verdicts = watching.into_iter().map(|probe| probe?.verdict(&trace)).collect();
    run.trace = trace;
    Ok(verdicts)
}
