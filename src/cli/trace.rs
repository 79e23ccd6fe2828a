//! `rigprobe trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::runs::{Runs, plan_of};
use super::{CliError, Project, Status, unless_closed};
use crate::author::RigCache;
use crate::probe::Reads;
use crate::run::Prepared;

#[derive(clap::Args)]
pub struct Arguments {
    /// A case file
    case: PathBuf,
    /// Chooses among a matrix's runs: a part of the name of one of the run's tests
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let rigs = RigCache::default();
    let runs = Runs::load(&arguments.case, &rigs, &project.extensions)?;
    let plan = plan_of(runs.choose(arguments.filter.as_deref().unwrap_or_default())?)?;
    let tools = project.tools(&rigs);
    let recording = Prepared::new(&plan.setup, &tools, None)?.play_for(Reads::Passes, &tools)?;
    let mut out = BufWriter::new(io::stdout().lock());
    unless_closed(recording.trace.write(recording.reader()?, &mut out).and_then(|()| out.flush()))?;
    Ok(Status::Passed)
}
