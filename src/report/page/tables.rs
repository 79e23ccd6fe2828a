//! The overview's tables: failures by case and probe, and snapshot changes by where they start.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::entry::{Entry, State};
use crate::base::text::rounded;
use crate::report::changes::{self, Changes};
use crate::report::overview::Overview;
use crate::report::tally::grouped;
use crate::report::{digest, note};

#[derive(Serialize)]
pub struct Table {
    title: &'static str,
    lead: Vec<String>,
    columns: &'static [&'static str],
    pub groups: Vec<Group>,
}

#[derive(Serialize)]
pub struct Group {
    cells: Vec<String>,
    /// Places in the list, the worst first.
    pub tests: Vec<usize>,
}

pub fn of(entries: &[Entry], changes: &Changes) -> Vec<Table> {
    let ids: HashMap<_, _> = entries.iter().map(|entry| entry.own.0.name.as_str()).zip(0..).collect();
    let with_state =
        |states: &[State]| (0..entries.len()).filter(|&id| states.contains(&entries[id].state())).collect();
    let by_case = |title, ids: Vec<usize>| Table {
        title,
        lead: Vec::new(),
        columns: &["case and probe", "tests", "worst", "what was seen"],
        groups: by_case_and_probe(entries, ids),
    };
    let by_start = |groups: &[changes::Group]| {
        let group = |changes::Group { rig, clip, bone, members, .. }: &changes::Group| {
            let size = members[0].over.zip(members[0].size.clone());
            let names = [Some(rig), clip.as_ref(), bone.as_ref()].map(|name| name.cloned().unwrap_or_default());
            let sizes = size.into_iter().flat_map(|(over, size)| [size, rounded(over)]);
            Group {
                cells: names.into_iter().chain([members.len().to_string()]).chain(sizes).collect(),
                tests: members.iter().filter_map(|member| ids.get(&*member.test).copied()).collect(),
            }
        };
        groups.iter().map(group).collect()
    };
    let grouped_already: HashSet<_> = changes.reshaped_and_changed().collect();
    let only_reshaped = changes.reshaped.iter().filter(|name| !grouped_already.contains(name));
    const BY_START: &[&str] = &["rig", "clip", "first bone", "snapshots", "largest", "× tolerance"];
    let tables = [
        by_case("Failures", with_state(&[State::Error, State::Failed])),
        Table {
            title: "Snapshots that moved",
            lead: Overview::of(changes, |name| format!("`{name}`")).sources,
            columns: BY_START,
            groups: by_start(&changes.moved),
        },
        by_case("Snapshots that changed shape", only_reshaped.filter_map(|name| ids.get(&**name).copied()).collect()),
        Table {
            title: "Exact snapshots whose bits differ",
            lead: Vec::new(),
            columns: &BY_START[..4],
            groups: by_start(&changes.bits),
        },
        by_case("Added snapshots", with_state(&[State::Added])),
        by_case("Known defects", with_state(&[State::Known])),
    ];
    tables.into_iter().filter(|table| !table.groups.is_empty()).collect()
}

/// How far past its limit a test is, as a share of that limit.
fn excess(entry: &Entry) -> f64 {
    let Some(reading) = &entry.shown().1.reading else { return 0.0 };
    let past = |limit: f64, sign: f64| sign * (reading.value - limit) / if limit == 0.0 { 1.0 } else { limit.abs() };
    let [above, below] = [(reading.limits.max, 1.0), (reading.limits.min, -1.0)];
    [above, below].into_iter().filter_map(|(limit, sign)| Some(past(limit?, sign))).fold(0.0, f64::max)
}

fn by_case_and_probe(entries: &[Entry], ids: Vec<usize>) -> Vec<Group> {
    let key = |&id: &usize| digest::group_of(entries[id].own.0, entries[id].own.1);
    let group = |mut tests: Vec<usize>| {
        tests.sort_by(|&a, &b| excess(&entries[b]).total_cmp(&excess(&entries[a])));
        let ((case, probe), worst) = (key(&tests[0]), entries[tests[0]]);
        let name = probe.map_or_else(|| case.clone(), |probe| format!("{case} · {probe}"));
        Group { cells: vec![name, tests.len().to_string(), worst.value(), note::brief(worst.shown().1)], tests }
    };
    grouped(ids.into_iter(), key).into_iter().map(group).collect()
}

/// The tests that have a run to show: the worst of every group, then the second of every group, and so on.
/// Whatever is cut from the end, each kind of failure is still seen.
pub fn by_turns(entries: &[Entry], tables: &[Table]) -> Vec<usize> {
    let groups = tables.iter().flat_map(|table| &table.groups);
    let mut turns: Vec<_> = groups.flat_map(|group| group.tests.iter().copied().enumerate()).collect();
    turns.retain(|&(_, id)| entries[id].own.0.plan().is_some() && entries[id].own.0.unmet.is_none());
    turns.retain(|&(_, id)| entries[id].state() != State::Error);
    turns.sort_by_key(|&(turn, id)| (matches!(entries[id].state(), State::Added | State::Known), turn));
    turns.into_iter().map(|(_, id)| id).collect()
}
