//! Every built-in probe, with no arguments, on one run.

use super::judge::Judge;
use super::needs::Needs;
use super::simulate::Alteration;
use super::{Prepared, Tools, Verdict};
use crate::base::window::Marks;
use crate::base::yaml::Node;
use crate::case::{Check, Expectation, Measure, Setup};
use crate::probe::{Descriptor, KINDS, Kind, Limiting, Need, Recording, Refusal};

pub struct Survey {
    pub run: Recording,
    /// Of the probes that found something to measure.
    pub verdicts: Vec<(&'static str, Verdict)>,
}

/// `place` stands in for where a case would name the probes.
pub fn take(setup: &Setup, place: &Node, tools: &Tools) -> Result<Survey, Refusal> {
    let is_of_clips = |kind: &&Kind| kind.plain(place).is_some_and(|probe| !probe.describe().is_of_simulation);
    let names: Vec<_> = KINDS.iter().filter(is_of_clips).map(|kind| kind.name).collect();
    of_probes(&names, setup, Alteration::default(), place, tools)
}

/// Only the probes with these names, in their order.
pub(super) fn of_probes(
    names: &[&str],
    setup: &Setup,
    alteration: Alteration,
    place: &Node,
    tools: &Tools,
) -> Result<Survey, Refusal> {
    let main = Prepared::altered(setup, tools, None, alteration.clone())?;
    let run = Prepared::altered(setup, tools, None, alteration)?.simulate(tools)?;
    let mut verdicts = Vec::new();
    for kind in names.iter().filter_map(|name| KINDS.iter().find(|kind| kind.name == *name)) {
        let Some(probe) = kind.plain(place) else { continue };
        let Descriptor { limits, need, .. } = probe.describe();
        if matches!(limits, Limiting::Required) || matches!(need, Need::Variant(_)) {
            continue;
        }
        let expectation = Expectation {
            name: kind.name.to_owned(),
            kind: kind.name.to_owned(),
            origin: place.origin.clone(),
            during: None,
            except: Vec::new(),
            fails: false,
            check: Check::Measure(Measure { limits: limits.usual(), probe, variant: None, versus: None }),
        };
        let Check::Measure(measure) = &expectation.check else { continue };
        let needs = Needs::of(&expectation, measure, &main, tools);
        let verdict = needs.and_then(|needs| {
            needs.judge(Judge { expectation: &expectation, measure, marks: &Marks::default() }, &run, tools)
        });
        verdicts.extend(verdict.ok().map(|verdict| (kind.name, verdict)));
    }
    Ok(Survey { run, verdicts })
}
