//! `rigprobe merge`.

use std::path::PathBuf;

use super::format::{self, Format, Results};
use super::{CliError, Status};
use crate::base::text::printable;
use crate::report::merge;
use crate::report::row::Row;
use crate::report::tally::Tally;

#[derive(clap::Args)]
pub struct Arguments {
    /// What `run --format json` printed: one file for each shard
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,
}

impl Results for Vec<Row> {
    fn rows(self) -> Vec<Row> {
        self
    }

    fn tally(self) -> Tally {
        Tally::of_rows(self)
    }
}

pub fn execute(arguments: &Arguments) -> Result<Status, CliError> {
    let (rows, refusal) = merge::read(&arguments.files);
    if let Some(refusal) = refusal {
        // These are published by a later step, which never sees standard error.
        if matches!(arguments.format, Format::Junit | Format::Markdown | Format::Github) {
            let error =
                Row::of_error("merge", format!("the results are not whole: {}", printable(&refusal.to_string())));
            arguments.format.print([error].into_iter().chain(rows).collect::<Vec<_>>())?;
        }
        return Err(CliError::Call(refusal.to_string()));
    }
    let outcomes: Vec<_> = rows.iter().map(|row| row.outcome).collect();
    arguments.format.print(rows)?;
    Ok(format::status(outcomes.into_iter()))
}
