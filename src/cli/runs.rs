//! The runs of one case file, for the commands that look at a run and judge no suite.

use std::path::Path;

use super::CliError;
use crate::author::RigCache;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::listed;
use crate::case::{CaseFile, CaseFolder, Extensions, Loader, Plan, Run, SEPARATOR, Setup};
use crate::probe::{Recording, Refusal};
use crate::run::{Prepared, SuiteError, Tools};

pub struct Runs {
    pub file: CaseFile,
    pub all: Vec<Run>,
}

impl Runs {
    /// The case need have no probes.
    pub fn load(case: &Path, rigs: &RigCache, extensions: &Extensions) -> Result<Self, CliError> {
        let found = CaseFolder::of(case).and_then(|folder| folder.files(None)).map_err(SuiteError::from)?;
        let Ok([file]) = <[CaseFile; 1]>::try_from(found) else {
            return Err(CliError::Call(format!("{} is not one case file", files::shown(case))));
        };
        let case = Loader::new(rigs, extensions, false).load(&file).map_err(CliError::Mistakes)?;
        match case.unmet {
            Some(unmet) => Err(CliError::Call(format!("this case {unmet}"))),
            None => Ok(Self { file, all: case.runs }),
        }
    }

    pub fn matching(&self, filter: &str) -> Vec<&Run> {
        named(&self.all.iter().collect::<Vec<_>>(), filter, |run| {
            let probes = run.plan.iter().flat_map(|plan| &plan.expectations).map(|expectation| &*expectation.name);
            probes.chain([""]).map(|probe| [&run.name(&self.file), probe].join(SEPARATOR)).collect()
        })
    }

    pub fn choose(&self, filter: &str) -> Result<&Run, CliError> {
        let (problem, choices) = match &self.matching(filter)[..] {
            [only] => return Ok(only),
            [] => ("no run matches".to_owned(), self.all.iter().collect()),
            several => (format!("{} runs match", several.len()), several.to_vec()),
        };
        let name = |run: &Run| if run.labels.is_empty() { self.file.name() } else { run.labels.join(SEPARATOR) };
        let names: Vec<_> = choices.into_iter().map(name).collect();
        Err(CliError::Call(format!(
            "{problem}; choose one with `--filter`: {}",
            listed(names.iter().map(String::as_str))
        )))
    }
}

/// Those with a test whose name holds `filter`. Whole parts of a name win over pieces, so that `fps=24` can
/// be chosen beside `fps=240`.
pub fn named<T: Copy>(among: &[T], filter: &str, tests: impl Fn(T) -> Vec<String>) -> Vec<T> {
    let holding = |text: &str| -> Vec<T> {
        let holds = |&one: &T| tests(one).iter().any(|test| ["", test, ""].join(SEPARATOR).contains(text));
        among.iter().copied().filter(holds).collect()
    };
    let whole = holding(&["", filter, ""].join(SEPARATOR));
    if whole.is_empty() || filter.is_empty() { holding(filter) } else { whole }
}

pub fn plan_of(run: &Run) -> Result<&Plan, Mistake> {
    run.plan.as_ref().map_err(Clone::clone)
}

pub fn simulate(setup: &Setup, tools: &Tools) -> Result<Recording, Refusal> {
    Prepared::new(setup, tools, None)?.simulate(tools)
}

/// The name of the clip that a run starts with.
pub fn first_clip(run: &Recording) -> Option<&str> {
    Some(&run.rig.clips.get(run.timeline.steps().next()?.clips.first()?.clip)?.name)
}
