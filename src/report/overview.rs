//! Changed snapshots in one screen. The words are the same in the terminal and in Markdown.

use super::changes::{Cause, Changes, Group, members};
use super::style::STRONG;
use crate::base::text::{counted, printable, rounded};
use crate::rig::Driver;

const MOST_SOURCES: usize = 3;
const MOST_ROWS: usize = 8;
const MOST_NAMES: usize = 2;

pub const COLUMNS: [&str; 6] = ["× tolerance", "largest", "snapshots", "rig", "clip", "first bone"];

/// The columns before this one hold figures, and the rest names.
pub const FIRST_NAME_COLUMN: usize = 3;

/// Makes a name from a user's file safe to print.
pub type Quote = fn(&str) -> String;

pub struct Overview {
    pub headline: String,
    /// Sentences on where the changes start.
    pub sources: Vec<String>,
    /// The largest groups. Names are not yet quoted.
    pub table: Vec<[String; 6]>,
    /// What the table leaves out, then each kind of change that has no size.
    pub rest: Vec<String>,
}

impl Overview {
    pub fn of(changes: &Changes, quote: Quote) -> Self {
        let Changes { moved, bits, reshaped, added, removed, .. } = changes;
        let also_reshaped = |groups: &[Group]| {
            groups.iter().flat_map(|group| &group.members).filter(|member| member.is_reshaped).count()
        };
        let counts = [
            (members(moved) - also_reshaped(moved), "moved"),
            (also_reshaped(moved), "moved and changed shape"),
            (reshaped.len().saturating_sub(changes.reshaped_and_changed().count()), "changed shape"),
            (members(bits) - also_reshaped(bits), "changed bits"),
            (also_reshaped(bits), "changed bits and shape"),
            (added.len(), "added"),
            (removed.len(), "removed"),
        ];
        let counts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        let (shown, hidden) = moved.split_at(moved.len().min(MOST_ROWS));
        let mut rest = Vec::new();
        if !hidden.is_empty() {
            let [snapshots, groups] = [counted(members(hidden), "snapshot"), counted(hidden.len(), "smaller group")];
            rest.push(format!("… and {snapshots} in {groups}"));
        }
        if !bits.is_empty() {
            let places = few(bits.iter().map(|group| place(group, quote)), "; ");
            rest.push(format!("bits differ, by an amount that exact snapshots do not keep: {places}"));
        }
        for (label, names) in [("changed shape", reshaped), ("added", added), ("removed", removed)] {
            let list = few(names.iter().map(|name| quote(name)), ", ");
            rest.extend((!names.is_empty()).then(|| format!("{label}: {list}")));
        }
        Self {
            headline: format!("{}: {}", counted(changes.count(), "snapshot"), counts.join(", ")),
            sources: sources(changes, quote),
            table: shown.iter().map(row).collect(),
            rest,
        }
    }
}

/// For a terminal.
pub fn text(changes: &Changes) -> String {
    let Overview { headline, sources, table, rest } = Overview::of(changes, |name| format!("`{}`", printable(name)));
    let mut lines = vec![format!("{STRONG}{headline}{STRONG:#}")];
    lines.extend(sources);
    if !table.is_empty() {
        let cells = table.iter().map(|row| row.each_ref().map(|cell| printable(cell)));
        let rows: Vec<_> = [COLUMNS.map(str::to_owned)].into_iter().chain(cells).collect();
        let widths: [usize; 6] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        let pad = |(column, (cell, width)): (usize, (&String, usize))| {
            if column < FIRST_NAME_COLUMN { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        };
        let line = |row: &[String; 6]| row.iter().zip(widths).enumerate().map(pad).collect::<Vec<_>>().join("  ");
        lines.push(String::new());
        lines.extend(rows.iter().map(|row| line(row).trim_end().to_owned()));
    }
    lines.extend(rest);
    lines.join("\n")
}

fn few(names: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = names.len().saturating_sub(MOST_NAMES);
    let shown = names.take(MOST_NAMES).collect::<Vec<_>>().join(separator);
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

fn row(Group { rig, clip, bone, members, .. }: &Group) -> [String; 6] {
    let largest = &members[0];
    [
        largest.over.map(rounded).unwrap_or_default(),
        largest.size.clone().unwrap_or_default(),
        members.len().to_string(),
        rig.clone(),
        clip.clone().unwrap_or_default(),
        bone.clone().unwrap_or_default(),
    ]
}

fn place(group: &Group, quote: Quote) -> String {
    let clip = group.clip.as_ref().map(|clip| format!(", clip {}", quote(clip)));
    let start =
        group.bone.as_ref().map(|bone| format!(", {}", start(std::slice::from_ref(bone), &group.drivers, quote)));
    format!("{} of {}{}{}", group.members.len(), quote(&group.rig), clip.unwrap_or_default(), start.unwrap_or_default())
}

fn start(bones: &[String], drivers: &[Driver], quote: Quote) -> String {
    let bones = few(bones.iter().map(|bone| quote(bone)), ", ");
    if drivers.is_empty() {
        return format!("at {bones}");
    }
    let drivers = drivers.iter().map(|driver| format!("the {} {}", driver.kind, quote(&driver.name)));
    format!("in {}, at {bones}", few(drivers, " and "))
}

fn sources(changes: &Changes, quote: Quote) -> Vec<String> {
    let all = &changes.sources;
    let sentence = |Cause { drivers, bones, snapshots, other_branches }: &Cause| {
        let subject = match snapshots {
            1 => "1 starts".to_owned(),
            _ if all.len() == 1 => format!("all {snapshots} that moved start"),
            _ => format!("{snapshots} start"),
        };
        let others = match other_branches {
            0 => String::new(),
            1 => "; another branch of the rig moved too".to_owned(),
            most => format!("; up to {most} other branches of the rig moved too"),
        };
        format!("{subject} {}{others}", start(bones, drivers, quote))
    };
    let mut sentences: Vec<_> = all.iter().take(MOST_SOURCES).map(sentence).collect();
    if all.len() > MOST_SOURCES {
        let hidden: usize = all[MOST_SOURCES..].iter().map(|source| source.snapshots).sum();
        sentences.push(format!("{hidden} more in {}", counted(all.len() - MOST_SOURCES, "other place")));
    }
    // A constant of an engine shows as many places of one kind.
    let is_everywhere = |kind: &&String| all.iter().all(|source| source.drivers.iter().any(|own| own.kind == **kind));
    let mut kinds = all.get(1).into_iter().flat_map(|source| &source.drivers).map(|driver| &driver.kind);
    let shared = kinds.find(is_everywhere);
    sentences.extend(shared.map(|kind| format!("every one starts in some {kind}: look at what those share")));
    sentences
}
