//! `rigprobe trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{CliError, Project, Status, unless_closed};
use crate::base::files;
use crate::base::text::listed;
use crate::case::{CaseFile, CaseFolder, Loader, Run, SEPARATOR};
use crate::engine::Workbench;
use crate::report::note;
use crate::rig::RigCache;
use crate::run::{Prepared, SuiteError, Tools, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// A case file
    case: PathBuf,
    /// Chooses among a matrix's runs: a part of the name of one of the run's tests
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let found = CaseFolder::of(&arguments.case).and_then(|folder| folder.files(None)).map_err(SuiteError::from)?;
    let [file] = &found[..] else {
        return Err(CliError::Call(format!("{} is not one case file", files::shown(&arguments.case))));
    };
    let rigs = RigCache::default();
    let case = Loader::new(&rigs, &project.extensions, false).load(file).map_err(CliError::Mistakes)?;
    if let Some(unmet) = case.unmet {
        return Err(CliError::Call(format!("this case {unmet}")));
    }
    let plan = choose(file, &case.runs, arguments.filter.as_deref().unwrap_or_default())?
        .plan
        .as_ref()
        .map_err(Clone::clone)?;
    let tools = Tools { rigs: &rigs, workbench: Workbench::new(&project.extensions.runtimes) };
    let recording =
        match Prepared::new(&plan.setup, &tools, None).and_then(|run| run.simulate(&tools)).map_err(Verdict::from) {
            Ok(recording) => recording,
            Err(verdict) => {
                anstream::eprintln!("{}", note::finding(&verdict));
                return Ok(if verdict.mistakes.is_empty() { Status::Failed } else { Status::Wrong });
            }
        };
    let mut out = BufWriter::new(io::stdout().lock());
    unless_closed(recording.trace.write(&mut out).and_then(|()| out.flush()))?;
    Ok(Status::Passed)
}

/// Whole parts of a name win over pieces, so that `fps=24` can be chosen beside `fps=240`.
fn choose<'a>(file: &CaseFile, runs: &'a [Run], filter: &str) -> Result<&'a Run, CliError> {
    let holding = |text: &str| -> Vec<&Run> {
        let holds = |run: &&Run| {
            let probes = run.plan.iter().flat_map(|plan| &plan.expectations).map(|expectation| &*expectation.name);
            probes.chain([""]).any(|probe| ["", &run.name(file), probe, ""].join(SEPARATOR).contains(text))
        };
        runs.iter().filter(holds).collect()
    };
    let whole = holding(&["", filter, ""].join(SEPARATOR));
    let (problem, choices) = match &(if whole.is_empty() || filter.is_empty() { holding(filter) } else { whole })[..] {
        [only] => return Ok(only),
        [] => ("no run matches".to_owned(), runs.iter().collect()),
        several => (format!("{} runs match", several.len()), several.to_vec()),
    };
    let names: Vec<_> = choices
        .iter()
        .map(|run| if run.labels.is_empty() { file.name() } else { run.labels.join(SEPARATOR) })
        .collect();
    Err(CliError::Call(format!("{problem}; choose one with `--filter`: {}", listed(names.iter().map(String::as_str)))))
}
