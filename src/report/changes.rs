//! Many changed snapshots, grouped and ranked so that their cause shows. Plain data, for any format.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::base::files;
use crate::rig::Driver;
use crate::run::{Changed, Test};
use crate::snapshot::ChangeKind;

pub struct Changes {
    /// Where the snapshots that moved start to, across rigs and clips; the commonest first.
    pub sources: Vec<Cause>,
    /// Every change that has a size, whether or not the shape changed too; the largest first.
    pub moved: Vec<Group>,
    /// Exact snapshots, which show that bits differ and not by how much; the most numerous first.
    pub bits: Vec<Group>,
    /// Tests whose bones, times or tolerance changed, or whose stored snapshot cannot be read; the
    /// largest first. One that also differs in what both snapshots have is in `moved` or `bits` too.
    pub reshaped: Vec<String>,
    /// Tests that had no snapshot.
    pub added: Vec<String>,
    /// Snapshot files that have no test.
    pub removed: Vec<String>,
}

/// The changes of one rig and clip that start at one bone.
pub struct Group {
    pub rig: String,
    pub clip: Option<String>,
    pub bone: Option<String>,
    pub drivers: Vec<Driver>,
    /// The largest first. Never empty.
    pub members: Vec<Member>,
}

pub struct Member {
    pub test: String,
    /// Its size over its tolerance.
    pub over: Option<f64>,
    pub size: Option<String>,
    pub is_reshaped: bool,
    pub other_branches: usize,
}

/// A part, spring or constraint; or one bone that has none.
pub struct Cause {
    pub drivers: Vec<Driver>,
    /// The commonest first.
    pub bones: Vec<String>,
    pub snapshots: usize,
    /// The most, in any of them.
    pub other_branches: usize,
}

/// The snapshot files that a test finds to have no test.
pub fn removed_by(test: &Test) -> Vec<String> {
    test.orphans().iter().map(|slot| files::shown(&slot.path)).collect()
}

impl Changes {
    /// Each change comes with its test's name.
    pub fn new<'a>(changed: impl IntoIterator<Item = (&'a str, &'a Changed)>, removed: Vec<String>) -> Self {
        let mut changed: Vec<_> = changed.into_iter().collect();
        changed.sort_by(|(_, a), (_, b)| larger_first(a.over, b.over).then(b.bits_differ.cmp(&a.bits_differ)));
        let all = || changed.iter().copied();
        let names = |kind| all().filter(|(_, own)| own.kind == kind).map(|(name, _)| name.to_owned()).collect();
        let moved = groups(all().filter(|(_, own)| own.kind == ChangeKind::Moved || own.over.is_some()));
        Self {
            sources: sources(&moved),
            moved,
            bits: groups(all().filter(|(_, own)| own.kind == ChangeKind::Bits || own.bits_differ)),
            reshaped: names(ChangeKind::Reshaped),
            added: names(ChangeKind::Added),
            removed,
        }
    }

    /// How many snapshots differ, in any way.
    pub fn count(&self) -> usize {
        let same_shape = members(&self.moved) + members(&self.bits) - self.reshaped_and_changed().count();
        same_shape + self.reshaped.len() + self.added.len() + self.removed.len()
    }

    /// The tests that are in `reshaped` and in a group.
    pub fn reshaped_and_changed(&self) -> impl Iterator<Item = &String> {
        let members = self.moved.iter().chain(&self.bits).flat_map(|group| &group.members);
        members.filter(|member| member.is_reshaped).map(|member| &member.test)
    }
}

pub fn members(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.members.len()).sum()
}

fn larger_first(a: Option<f64>, b: Option<f64>) -> Ordering {
    b.unwrap_or(0.0).total_cmp(&a.unwrap_or(0.0))
}

fn groups<'a>(changed: impl Iterator<Item = (&'a str, &'a Changed)>) -> Vec<Group> {
    let mut places: BTreeMap<_, Vec<Member>> = BTreeMap::new();
    for (test, Changed { kind, rig, clip, bone, drivers, over, size, other_branches, .. }) in changed {
        let member = Member {
            test: test.to_owned(),
            over: *over,
            size: size.clone(),
            is_reshaped: *kind == ChangeKind::Reshaped,
            other_branches: *other_branches,
        };
        places.entry((rig, clip, bone, drivers)).or_default().push(member);
    }
    let mut groups = Vec::with_capacity(places.len());
    for ((rig, clip, bone, drivers), mut members) in places {
        members.sort_by(|a, b| larger_first(a.over, b.over).then_with(|| a.test.cmp(&b.test)));
        groups.push(Group {
            rig: rig.clone(),
            clip: clip.clone(),
            bone: bone.clone(),
            drivers: drivers.clone(),
            members,
        });
    }
    groups
        .sort_by(|a, b| larger_first(a.members[0].over, b.members[0].over).then(b.members.len().cmp(&a.members.len())));
    groups
}

fn sources(groups: &[Group]) -> Vec<Cause> {
    let mut places: BTreeMap<_, (BTreeMap<&String, usize>, usize)> = BTreeMap::new();
    for (group, bone) in groups.iter().filter_map(|group| Some((group, group.bone.as_ref()?))) {
        let place = (&group.drivers, group.drivers.is_empty().then_some(bone));
        let (counts, most) = places.entry(place).or_default();
        *counts.entry(bone).or_default() += group.members.len();
        *most = group.members.iter().map(|member| member.other_branches).fold(*most, usize::max);
    }
    let mut sources = Vec::with_capacity(places.len());
    for ((drivers, _), (counts, other_branches)) in places {
        let mut bones: Vec<_> = counts.keys().copied().cloned().collect();
        bones.sort_by_key(|bone| std::cmp::Reverse(counts[bone]));
        sources.push(Cause { drivers: drivers.clone(), bones, snapshots: counts.values().sum(), other_branches });
    }
    sources.sort_by_key(|source| std::cmp::Reverse(source.snapshots));
    sources
}
