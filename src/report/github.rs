//! `--format github`: the usual text, then an annotation on each line of YAML that has a failure.

use std::io::{self, Write};

use super::row::{Row, in_workspace};
use super::tally::{Tally, grouped};
use super::{NOTHING_RAN, plain, summary};
use crate::base::text::{counted, printable};

/// GitHub keeps this many errors from a step, and drops the rest.
const MOST_ANNOTATIONS: usize = 10;

pub fn write(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    let mut text = Vec::new();
    summary::write(&mut text, tally)?;
    let text = plain(&String::from_utf8_lossy(&text));
    // The runner obeys nothing in the text until it meets a word that is not in it.
    let word =
        (0_u64..).map(|number| format!("rigprobe-text-{number}")).find(|word| !text.to_lowercase().contains(word));
    let word = word.unwrap_or_default();
    writeln!(out, "::stop-commands::{word}\n{text}::{word}::")?;

    if tally.nothing_ran() {
        writeln!(out, "::warning title=rigprobe::{NOTHING_RAN}")?;
    }

    let mut lines = grouped(tally.failures(), |(row, failure)| {
        let file = failure.workspace_file.as_ref().or(failure.file.as_ref());
        file.map_or((&row.name, None), |file| (file, failure.line))
    });
    // A broken invariant matters more than a changed snapshot, and a large change more than a small one.
    let weight = |row: &Row| row.change.as_ref().map_or(f64::INFINITY, |change| change.over.unwrap_or(0.0));
    for failures in &mut lines {
        failures.sort_by(|a, b| weight(b.0).total_cmp(&weight(a.0)));
    }
    lines.sort_by(|a, b| weight(b[0].0).total_cmp(&weight(a[0].0)));
    let (shown, hidden) = lines.split_at(lines.len().min(MOST_ANNOTATIONS));
    for failures in shown {
        let (row, failure) = failures[0];
        let others = (failures.len() > 1).then(|| format!(" and {} more", failures.len() - 1));
        let from_here = || failure.file.as_ref().map(|file| in_workspace(file).unwrap_or_else(|| file.clone()));
        let file = failure.workspace_file.clone().or_else(from_here);
        let mut properties = Vec::new();
        properties.extend(file.map(|file| format!("file={}", property(&file))));
        properties.extend(failure.line.map(|line| format!("line={line}")));
        properties.push(format!("title={}", property(&(printable(&row.name) + &others.unwrap_or_default()))));
        writeln!(out, "::error {}::{}", properties.join(","), data(&plain(&failure.note)))?;
    }
    if !hidden.is_empty() {
        let more = counted(hidden.iter().map(Vec::len).sum(), "more failure");
        writeln!(
            out,
            "::notice title=rigprobe::GitHub keeps {MOST_ANNOTATIONS} errors, which leaves out {more}; see the log"
        )?;
    }
    Ok(())
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
