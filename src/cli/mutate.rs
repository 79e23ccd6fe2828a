//! `rigprobe mutate`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::scope::Scope;
use super::{CliError, Project, Status, unless_closed};
use crate::base::text::{counted, printable};
use crate::base::{files, yaml};
use crate::case::SEPARATOR;
use crate::report::note;
use crate::report::style::{BAD, GOOD, STRONG};
use crate::run::mutation::{self, Trial};
use crate::run::{Job, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scope: Scope,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For each case, the faults that no probe caught
    Pretty,
    /// One line of JSON for each fault in each case
    Json,
}

struct Tried<'a> {
    case: &'a str,
    rigs: BTreeSet<PathBuf>,
    trials: Vec<Trial>,
}

/// Cases in one folder on the same files are one suite for those files, so what one catches the others need not.
fn share_catches(cases: &mut [Tried]) {
    let suite = |tried: &Tried| (tried.case.rsplit_once(SEPARATOR).map(|parts| parts.0.to_owned()), tried.rigs.clone());
    let mut catchers = BTreeMap::new();
    for tried in cases.iter().filter(|tried| !tried.rigs.is_empty()) {
        for trial in tried.trials.iter().filter(|trial| trial.is_settled()) {
            catchers.entry((suite(tried), trial.fault.name())).or_insert_with(|| trial.caught_by.clone());
        }
    }
    for tried in cases {
        let suite = suite(tried);
        for trial in tried.trials.iter_mut().filter(|trial| !trial.is_settled()) {
            if let Some(test) = catchers.get(&(suite.clone(), trial.fault.name())) {
                (trial.caught_by, trial.by_snapshot_only, trial.would_catch) = (test.clone(), false, None);
            }
        }
    }
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let suite = arguments.scope.chosen(project)?;
    let tools = project.tools(&suite.rigs);
    let place = yaml::from_text("(mutate)".as_ref(), String::new())?;
    let (mut status, mut cases) = (Status::Passed, Vec::new());
    for tests in suite.tests.chunk_by(|a, b| a.case == b.case).filter(|tests| tests[0].unmet.is_none()) {
        let case = &*tests[0].case;
        let broken =
            tests.iter().find_map(|test| if let Job::Broken(mistakes) = &test.job { Some(mistakes) } else { None });
        let tried = match broken {
            Some(mistakes) => Err(Box::new(Verdict::error(mistakes.clone()))),
            None => mutation::try_case(tests, &place, &tools).map_err(|refusal| Box::new(refusal.into())),
        };
        let trials = tried.unwrap_or_else(|verdict| {
            anstream::eprintln!("{BAD}ERROR{BAD:#} {case}\n{}\n", note::finding(&verdict));
            status = Status::Wrong;
            Vec::new()
        });
        let rigs = tests.iter().filter_map(|test| test.plan()?.setup.rig.as_ref()?.file());
        cases.push(Tried { case, rigs: rigs.map(|file| files::absolute(&file)).collect(), trials });
    }
    share_catches(&mut cases);
    let (out, mut planted, mut missed) = (&mut anstream::stdout().lock(), 0, 0);
    for Tried { case, trials, .. } in &cases {
        planted += trials.len();
        missed += trials.iter().filter(|trial| trial.caught_by.is_none()).count();
        unless_closed(match arguments.format {
            Format::Pretty => write_case(out, case, trials),
            Format::Json => trials.iter().try_for_each(|trial| writeln!(out, "{}", line(case, trial))),
        })?;
    }
    if planted == 0 && status == Status::Passed {
        return Err(CliError::Call("no case here has a run to plant a fault in".to_owned()));
    }
    if arguments.format == Format::Pretty {
        let style = if missed > 0 { BAD } else { GOOD };
        unless_closed(writeln!(out, "{style}{} planted, {missed} missed{style:#}", counted(planted, "fault")))?;
    }
    Ok(status.max(if missed > 0 { Status::Failed } else { Status::Passed }))
}

fn line(case: &str, trial: &Trial) -> serde_json::Value {
    let Trial { fault, seen, caught_by, by_snapshot_only, would_catch, .. } = trial;
    json!({ "case": case, "fault": fault.name(), "seen": seen, "caught_by": caught_by, "snapshot_only": by_snapshot_only, "would_catch": would_catch })
}

fn write_case(out: &mut impl Write, case: &str, trials: &[Trial]) -> io::Result<()> {
    if trials.is_empty() {
        return Ok(());
    }
    let (unsure, caught): (Vec<_>, Vec<_>) =
        trials.iter().partition(|trial| trial.caught_by.is_none() || trial.by_snapshot_only);
    let caught: Vec<_> = caught.iter().map(|trial| trial.fault.name()).collect();
    let caught =
        if caught.is_empty() { "no probe caught anything".to_owned() } else { format!("caught {}", caught.join(", ")) };
    writeln!(out, "{STRONG}{case}{STRONG:#}: {caught}")?;
    for trial in unsure {
        let (style, outcome) = if trial.by_snapshot_only { (STRONG, "snapshot") } else { (BAD, "missed") };
        let advice = match (trial.would_catch, &trial.already_red) {
            (_, Some(test)) => format!("`{}` fails without it, so mend that first", printable(test)),
            (Some(probe), _) => format!("add `{probe}`"),
            _ if trial.by_snapshot_only => format!("try `{}` with arguments", trial.usual[0]),
            _ => format!("add `snapshot`, or try `{}` with arguments", trial.usual[0]),
        };
        writeln!(out, "  {style}{outcome:8}{style:#} {:8} {}; {advice}", trial.fault.name(), printable(&trial.seen))?;
    }
    writeln!(out)
}
