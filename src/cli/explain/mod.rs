//! `rigprobe explain`.

pub mod catalogue;
mod reference;

use std::collections::BTreeMap;
use std::io::Write;

use catalogue::Entry;

use super::{CliError, Project, Status, unless_closed};
use crate::base::mistake::Mistake;
use crate::case;
use crate::probe::{Documentation, Family};
use crate::report::style::{BAD, LABEL, STRONG};

const WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A probe, built in or of your own [default: list them all]
    probe: Option<String>,
    /// Print the reference of every built-in probe, as Markdown
    #[arg(long, conflicts_with = "probe")]
    markdown: bool,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let mut generator = case::schema::generator();
    let mut entries = catalogue::built_in(&mut generator)?;
    if !arguments.markdown {
        entries.extend(catalogue::of_project(project, &mut generator));
    }
    let text = match &arguments.probe {
        Some(name) => {
            // One of the project's own may hide another in some folders only, so all of that name are shown.
            let found: Vec<_> = entries.iter().filter(|entry| entry.0 == *name).map(describe).collect();
            if found.is_empty() {
                return Err(Mistake::unknown("probe", name, entries.iter().map(|entry| entry.0.as_str())).into());
            }
            found.join("\n")
        }
        None if arguments.markdown => reference::page(&entries),
        None => index(&entries),
    };
    unless_closed(anstream::stdout().lock().write_all(text.as_bytes()))?;
    Ok(Status::Passed)
}

fn by_family(entries: &[Entry]) -> BTreeMap<Family, Vec<&Entry>> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        families.entry(entry.1.family).or_default().push(entry);
    }
    families
}

/// What the probe measures, on one line.
fn summary(probe: &Documentation) -> String {
    probe.paragraphs().next().unwrap_or_default().replace('\n', " ")
}

fn index(entries: &[Entry]) -> String {
    let mut text = String::new();
    for (family, entries) in by_family(entries) {
        let (title, page) = family.page();
        text += &format!("{STRONG}{title}{STRONG:#}, in docs/{page}\n");
        text.extend(entries.iter().map(|(name, probe)| labelled(name, 21, &summary(probe))));
        text.push('\n');
    }
    text + "`rigprobe explain PROBE` gives one's keys, with an example.\n"
}

fn describe((name, probe): &Entry) -> String {
    let mut text = format!("{STRONG}{name}{STRONG:#}\n");
    text.extend(probe.paragraphs().map(|paragraph| format!("\n{}\n", wrapped(paragraph, 0))));
    text += &format!("\nSee also docs/{}.\n", probe.family.page().1);
    if !probe.keys.is_empty() {
        text += &format!("\n{STRONG}Keys{STRONG:#}, besides those in docs/probes.md that every probe takes\n");
        text.extend(probe.arguments().map(|(key, about)| labelled(key, 15, about)));
    }
    if let Some(example) = &probe.example {
        text += &format!("\n{STRONG}This passes{STRONG:#}\n");
        text.extend(example.case.lines().map(|line| format!("    {line}\n")));
        text += &format!("\n{STRONG}With this change it fails{STRONG:#}\n");
        text.extend(example.changes().map(|(sound, faulty)| format!("  - {sound}\n  {BAD}+ {faulty}{BAD:#}\n")));
    }
    text
}

fn labelled(label: &str, width: usize, text: &str) -> String {
    format!("  {LABEL}{label:width$}{LABEL:#} {}\n", wrapped(text, width + 3))
}

/// For text that starts at the column `indent`.
fn wrapped(text: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| indent + line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join(&format!("\n{:indent$}", ""))
}
