//! `--format markdown`: a summary for a pull request. Whatever came from a user's file is set as code.

use std::io::{self, Write};

use super::changes::Changes;
use super::overview::{COLUMNS, FIRST_NAME_COLUMN, Overview};
use super::tally::{Failed, Tally};
use super::{plain, summary};
use crate::base::text::{counted, printable};

// Together these keep the whole under the 65,536 characters that GitHub allows in a comment.
const MOST_NOTES: usize = 8;
const MOST_RESHAPED: usize = 4;
const LONGEST_NOTE: usize = 1500;
const LONGEST_NAME: usize = 120;

pub fn write(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    writeln!(out, "## rigprobe: {}", tally.counts())?;
    if let Some(why) = tally.why_ignored.as_ref().filter(|_| tally.nothing_ran()) {
        writeln!(out, "\nEvery test was ignored: {}", code(why))?;
    }
    let groups = tally.failure_groups(|row| row.change.is_none() && row.removed.is_empty());
    for group in groups.iter().take(MOST_NOTES) {
        let others = (group.len() > 1).then(|| format!(", and {} more like it", group.len() - 1));
        let (row, failure) = group[0];
        writeln!(out, "\n**{}** {}{}\n", summary::word(row), code(&row.name), others.unwrap_or_default())?;
        writeln!(out, "{}", block(&plain(&failure.note)))?;
    }
    let hidden: usize = groups.iter().skip(MOST_NOTES).map(Vec::len).sum();
    if hidden > 0 {
        writeln!(out, "\n… and {}.", counted(hidden, "more failure"))?;
    }
    let changes = tally.changes();
    if changes.count() > 0 {
        write_changes(out, &changes)?;
        tally.largest(&changes).map_or(Ok(()), |largest| write_largest(out, largest))?;
        write_reshaped(out, tally, &changes)?;
    }
    tally.accept_all().map_or(Ok(()), |command| writeln!(out, "\nTo accept them all: {}", span(&printable(command))))
}

fn write_changes(out: &mut impl Write, changes: &Changes) -> io::Result<()> {
    let Overview { headline, sources, table, rest } = Overview::of(changes, code);
    let list = |items: &[String]| items.iter().map(|item| format!("\n- {item}")).collect::<String>();
    writeln!(out, "\n### {headline}\n{}", list(&sources))?;
    if !table.is_empty() {
        writeln!(out, "\n| {} |\n|--:|--:|--:|---|---|---|", COLUMNS.join(" | "))?;
    }
    for row in &table {
        let (figures, names) = row.split_at(FIRST_NAME_COLUMN);
        let cells: Vec<_> = figures.iter().cloned().chain(names.iter().map(|name| cell(name))).collect();
        writeln!(out, "| {} |", cells.join(" | "))?;
    }
    if rest.is_empty() { Ok(()) } else { writeln!(out, "{}", list(&rest)) }
}

fn write_largest(out: &mut impl Write, (row, failure): Failed) -> io::Result<()> {
    writeln!(out, "\n<details><summary>The largest change</summary>\n")?;
    writeln!(out, "{}\n\n{}\n\n</details>", code(&row.name), block(&plain(&failure.note)))
}

/// No figure tells of a retimed clip or a new bone, so the words do.
fn write_reshaped(out: &mut impl Write, tally: &Tally, changes: &Changes) -> io::Result<()> {
    if changes.reshaped.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n<details><summary>What changed shape</summary>\n")?;
    for name in changes.reshaped.iter().take(MOST_RESHAPED) {
        if let Some(row) = tally.rows.iter().find(|row| row.name == *name && row.change.is_some()) {
            writeln!(out, "{}\n\n{}\n", code(name), block(&plain(&row.message)))?;
        }
    }
    if changes.reshaped.len() > MOST_RESHAPED {
        writeln!(out, "… and {} more.\n", changes.reshaped.len() - MOST_RESHAPED)?;
    }
    writeln!(out, "</details>")
}

/// Keeps both ends: a name differs from its neighbours at the end, and a note has its commands there.
fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(most / 2), text.ceil_char_boundary(text.len() - most / 2));
    let whole_lines = text[..head].rfind('\n').zip(text[tail..].find('\n'));
    let (head, tail) = whole_lines.map_or((head, tail), |(end, start)| (end + 1, tail + start));
    format!("{}…{}", &text[..head], &text[tail..])
}

/// More backticks than stand together anywhere in the text.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|letter| letter != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn span(line: &str) -> String {
    let fence = fence(line, 1);
    let pad = if line.is_empty() || line.starts_with(['`', ' ']) || line.ends_with(['`', ' ']) { " " } else { "" };
    format!("{fence}{pad}{line}{pad}{fence}")
}

pub(super) fn code(name: &str) -> String {
    span(&shortened(&printable(name), LONGEST_NAME))
}

fn cell(name: &str) -> String {
    // Parsers disagree on whether a bar after two backslashes ends a cell, so none stands there.
    if name.is_empty() { String::new() } else { code(name).replace("\\|", "\\ |").replace('|', "\\|") }
}

fn block(text: &str) -> String {
    let text = shortened(text, LONGEST_NOTE);
    let fence = fence(&text, 3);
    format!("{fence}text\n{text}\n{fence}")
}
