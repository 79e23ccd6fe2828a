//! Plants faults in the traces of a case, to find what its probes would miss.

use super::batch::Batch;
use super::memory::Memory;
use super::mutating::Mutation;
use super::simulate::Alteration;
use super::{Options, Outcome, Prepared, Test, Tools, Verdict, survey};
use crate::base::yaml::Node;
use crate::probe::{Flaw, Refusal};
use crate::snapshot::Update;

/// What became of one fault in one case.
pub struct Trial {
    pub fault: Flaw,
    pub seen: String,
    /// The test that measured it; failing that, a snapshot that changed.
    pub caught_by: Option<String>,
    pub by_snapshot_only: bool,
    /// The probes that are meant for it, best first.
    pub usual: Vec<&'static str>,
    /// A probe that, with no arguments, passes the sound run and fails the spoilt one.
    pub would_catch: Option<&'static str>,
    /// A test that is meant for the fault, and fails without it.
    pub already_red: Option<String>,
}

impl Trial {
    pub fn is_settled(&self) -> bool {
        self.caught_by.is_some() && !self.by_snapshot_only
    }
}

/// `tests` are those of one case. A fault is caught if, in any run, a test that passes without it fails with it.
/// `place` stands in for where the case would name a further probe.
pub fn try_case(tests: &[Test], place: &Node, tools: &Tools) -> Result<Vec<Trial>, Refusal> {
    let (mut trials, mut missed): (Vec<Trial>, Vec<_>) = (Vec::new(), Vec::new());
    let options = Options { update: Update::No, ..Options::from_environment() };
    for tests in tests.chunk_by(Test::shares_run) {
        let Some(plan) = tests[0].plan() else { continue };
        let batch = Batch { tests, tools, memory: &Memory::default(), options };
        let run = Prepared::new(&plan.setup, tools, None)?.simulate(tools)?;
        let sound = batch.judge_probes(plan, Alteration::default());
        if let Some(mistake) = sound.iter().flat_map(|verdict| &verdict.mistakes).next() {
            return Err(mistake.clone().into());
        }
        for fault in Flaw::ALL {
            let known = trials.iter().position(|trial| trial.fault == fault);
            if known.is_some_and(|index| trials[index].is_settled()) {
                continue;
            }
            let Some(mutation) = Mutation::fit(fault, &run)? else { continue };
            let alteration = Alteration { mutation: Some(mutation.clone()), ..Alteration::default() };
            let catcher = catcher(tests, &sound, &batch.judge_probes(plan, alteration.clone()));
            let by_snapshot_only = catcher.is_some_and(|test| test.slot().is_some());
            let usual = fault.usual_probes(place);
            let is_meant = |test: &Test| test.expectation().is_some_and(|own| usual.contains(&&*own.kind));
            let red = tests.iter().zip(&sound).find(|(test, verdict)| verdict.is_bad() && is_meant(test));
            let trial = Trial {
                already_red: red.map(|(test, _)| test.name.clone()),
                fault,
                seen: mutation.seen,
                caught_by: catcher.map(|test| test.name.clone()),
                by_snapshot_only,
                usual,
                would_catch: None,
            };
            missed.push((fault, plan, alteration));
            match known {
                Some(index) if catcher.is_some() => trials[index] = trial,
                Some(_) => {}
                None => trials.push(trial),
            }
        }
    }
    for trial in trials.iter_mut().filter(|trial| !trial.is_settled()) {
        for (_, plan, alteration) in missed.iter().filter(|(fault, ..)| *fault == trial.fault).take(MOST_SURVEYED_RUNS)
        {
            let [sound, spoilt] = [Alteration::default(), alteration.clone()]
                .map(|alteration| survey::of_probes(&trial.usual, &plan.setup, alteration, place, tools));
            let (sound, spoilt) = (sound?.verdicts, spoilt?.verdicts);
            let passes =
                |name: &str| sound.iter().any(|(known, verdict)| *known == name && verdict.outcome == Outcome::Passed);
            trial.would_catch =
                spoilt.iter().find(|(name, verdict)| verdict.advice.is_some() && passes(name)).map(|found| found.0);
            if trial.would_catch.is_some() {
                break;
            }
        }
    }
    trials.sort_by_key(|trial| trial.fault as usize);
    Ok(trials)
}

/// Where to look for a probe to suggest. It does not limit what is judged.
const MOST_SURVEYED_RUNS: usize = 8;

/// A control that stops failing has caught nothing, and nor has a probe that only lost its evidence.
fn catcher<'a>(tests: &'a [Test], sound: &[Verdict], spoilt: &[Verdict]) -> Option<&'a Test> {
    let turned_red = |&index: &usize| {
        let is_control = tests[index].expectation().is_some_and(|expectation| expectation.fails);
        let measured = spoilt[index].advice.is_some() || spoilt[index].stored.is_some();
        !is_control && !sound[index].is_bad() && spoilt[index].is_bad() && measured
    };
    (0..tests.len()).filter(turned_red).map(|index| &tests[index]).min_by_key(|test| test.slot().is_some())
}
