//! What differs between two snapshots, measured as `matches` measures it.

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::poses::{Poses, values};
use crate::base::quantity::Dimension;
use crate::base::text::{counted, listed, rounded};
use crate::probe::{Largest, Spot};
use crate::rig::Rig;
use crate::schedule::{shared_instants, stored_time_error};
use crate::trace::shell;

/// A snapshot can judge a tolerance this many times tighter than the one it was taken with.
const MOST_TIGHTENING: f64 = 4.0;

/// The share of the tolerance by which two sidecars of the same motion may differ.
const ROUNDING: f64 = 0.03;

pub(super) const NOTHING_SHARED: &str = "the two have nothing in common that can be compared";

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub metres: f64,
    pub channel: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    /// Only bones and channels did, by amounts that are known.
    #[default]
    Moved,
    /// The bones, the times or the tolerance differ, or the stored snapshot cannot be read. What both
    /// snapshots have is still compared.
    Reshaped,
    /// An exact snapshot differs.
    Bits,
    Added,
}

#[derive(Debug, Default)]
pub struct Change {
    pub kind: ChangeKind,
    /// The largest distance and where it is, if the snapshots can be measured against each other.
    pub largest: Option<(f64, Spot)>,
    pub moved: Option<Moved>,
    /// The channel that is furthest past its tolerance.
    pub channel: Option<ChannelChange>,
    /// Whether two exact snapshots differ in what both have, and the first bone or channel that does.
    pub bits_differ: bool,
    pub first_bits: Option<String>,
    /// A sentence on each difference that has no size.
    pub other: Vec<String>,
}

/// The bones that moved further than the tolerance.
#[derive(Debug)]
pub struct Moved {
    /// The one that the others seem to follow.
    pub source: String,
    /// The largest distance, and that over the tolerance.
    pub distance: f64,
    pub over: f64,
    pub dimension: Dimension,
    /// How many more parts of the hierarchy moved, that do not hang from the source.
    pub other_branches: usize,
    bones: HashSet<String>,
    /// Bones that turned within the tolerance, and how far from each that turn would pass it.
    levers: HashMap<String, f64>,
    /// The first and the last.
    frames: [i64; 2],
}

#[derive(Debug)]
pub struct ChannelChange {
    pub name: String,
    pub gap: f64,
    pub over: f64,
    frame: i64,
}

impl Change {
    pub fn of(kind: ChangeKind, difference: String) -> Self {
        Self { kind, other: vec![difference], ..Self::default() }
    }

    pub fn of_shape(difference: &str) -> Self {
        Self::of(ChangeKind::Reshaped, difference.to_owned())
    }

    pub fn is_none(&self) -> bool {
        self.moved.is_none() && self.channel.is_none() && self.other.is_empty()
    }

    /// Whether nothing changed but distances, and those by less than `metres`.
    pub fn is_below(&self, metres: f64) -> bool {
        let only_distances = self.other.is_empty() && self.channel.is_none();
        only_distances && self.largest.as_ref().is_none_or(|(largest, _)| *largest < metres)
    }

    /// A turn passes the tolerance first at the far end of a limb, so the source is really the highest
    /// bone above that one that moved too, or that turned enough to carry it past the tolerance.
    pub fn trace_back(&mut self, rig: &Rig) {
        let Some(moved) = &mut self.moved else { return };
        let name = |bone: usize| &rig.bones[bone].name;
        let has_moved = |bone: &usize| moved.bones.contains(name(*bone));
        let highest = |start: usize| {
            let top = rig.lineage(start).filter(has_moved).last().unwrap_or(start);
            let lever = |above: usize| rig.rest_world()[above].translation.distance(rig.rest_world()[top].translation);
            let carries = |above: &usize| moved.levers.get(name(*above)).is_some_and(|least| lever(*above) > *least);
            rig.lineage(top).filter(carries).last().unwrap_or(top)
        };
        let tops =
            (0..rig.bones.len()).filter(|bone| has_moved(bone) && !rig.bones[*bone].parent.iter().any(has_moved));
        let branches: HashSet<_> = tops.map(highest).collect();
        let source = (0..rig.bones.len()).find(|&bone| *name(bone) == moved.source).map(highest);
        moved.other_branches = branches.len().saturating_sub(1);
        if let Some(source) = source {
            moved.source.clone_from(name(source));
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        let moved = self.moved.as_ref().zip(self.largest.as_ref()).map(|(moved, (_, worst))| moved.sentence(worst));
        let channel = self.channel.as_ref().map(|ChannelChange { name, gap, frame, .. }| {
            format!("`{name}` changed by {} at frame {frame}", rounded(*gap))
        });
        moved.into_iter().chain(self.other.iter().cloned()).chain(channel).collect()
    }
}

impl Moved {
    fn sentence(&self, Spot { bone, frame, .. }: &Spot) -> String {
        let frames = match self.frames {
            [first, last] if first == last => format!("frame {first}"),
            [first, last] => format!("frames {first} to {last}"),
        };
        let (bone, distance) = (bone.as_deref().unwrap_or_default(), self.dimension.show(self.distance));
        let worst = format!("`{bone}` moved by {distance} at frame {frame}");
        match self.bones.len() {
            1 => format!("{worst}; no other bone changed, and it did in {frames}"),
            count => format!("{worst}; {count} bones changed in {frames}, starting at `{}`", self.source),
        }
    }
}

/// The tolerance is that of `new`.
pub fn between(old: &Poses, new: &Poses) -> Change {
    // Samples spread over a clip shift with the rounding of its length.
    let alike = |(a, b): (&f64, &f64)| (a - b).abs() <= stored_time_error(*a);
    let instants = match old.times.len() == new.times.len() && old.times.iter().zip(&new.times).all(alike) {
        true => (0..new.times.len()).map(|sample| (sample, sample)).collect(),
        false => shared_instants(&old.times, &new.times),
    };
    let mut change = bone_change(old, new, &instants);
    if instants.len() != old.times.len() || instants.len() != new.times.len() {
        let describe = |poses: &Poses| {
            format!(
                "{} up to {} s",
                counted(poses.times.len(), "sample"),
                rounded(poses.times.last().copied().unwrap_or(0.0))
            )
        };
        change.other.push(format!("the sample times changed, from {} to {}", describe(old), describe(new)));
    }
    change.other.extend(name_changes([old, new].map(|poses| poses.bones.iter().map(|bone| &*bone.name).collect())));
    change
        .other
        .extend(name_changes([old, new].map(|poses| poses.channels.iter().map(|channel| &*channel.0).collect())));
    change.channel = channel_change(old, new, &instants);
    if old.within > new.within * MOST_TIGHTENING || old.channel_within > new.channel_within * MOST_TIGHTENING {
        change.other.push("the stored snapshot is too coarse for this tolerance".to_owned());
    }
    if !change.other.is_empty() {
        change.kind = ChangeKind::Reshaped;
        if change.moved.is_none() && change.channel.is_none() {
            change.other.push(match change.largest {
                Some(_) => {
                    format!("what both have is within the tolerance, at {}", counted(instants.len(), "shared instant"))
                }
                None => NOTHING_SHARED.to_owned(),
            });
        }
    }
    change
}

pub(super) fn name_changes([old, new]: [Vec<&str>; 2]) -> impl Iterator<Item = String> {
    let only_in = |these: &[&str], those: &[&str], verb: &str| {
        let those: HashSet<_> = those.iter().collect();
        let names: Vec<_> = these.iter().filter(|name| !those.contains(name)).copied().collect();
        (!names.is_empty()).then(|| format!("{verb}: {}", listed(names)))
    };
    [only_in(&old, &new, "removed"), only_in(&new, &old, "added")].into_iter().flatten()
}

fn bone_change(old: &Poses, new: &Poses, instants: &[(usize, usize)]) -> Change {
    let stored: HashMap<_, _> = old.bones.iter().map(|bone| (&bone.name, bone)).collect();
    let mut largest = Largest::default();
    // Each bone that moved, and its first and last samples that did.
    let mut moved = Vec::new();
    let (mut levers, rounding) = (HashMap::new(), old.within.max(new.within) * ROUNDING);
    for (before, bone) in new.bones.iter().filter_map(|bone| Some((*stored.get(&bone.name)?, bone))) {
        let reach = before.reach.min(bone.reach);
        let (old_path, path) = (old.unpack(before), new.unpack(bone));
        let (mut span, mut turn) = (None, 0.0_f64);
        for &(old_sample, sample) in instants {
            let (was, is) = (old_path.points(old_sample, reach), path.points(sample, reach));
            let distance = shell::distance(was, is);
            largest.offer(distance, (sample, bone));
            if distance > new.within {
                span = Some((span.map_or(sample, |(first, _)| first), sample));
            } else if distance > rounding {
                turn = turn.max(turn_between(was, is, rounding));
            }
        }
        if span.is_none() && turn > 0.0 {
            levers.insert(bone.name.clone(), new.within / turn);
        }
        moved.extend(span.map(|span| (bone, span)));
    }
    let Some((distance, (sample, bone))) = largest.0 else { return Change::default() };
    let frame = |sample: usize| new.frame(sample);
    // Children follow their parent, so the highest of the first bones to move is the likely cause.
    let source = moved.iter().min_by_key(|(bone, (first, _))| (*first, bone.depth));
    let moved = source.map(|&(source, (first, _))| Moved {
        source: source.name.clone(),
        distance,
        over: distance / new.within,
        dimension: Dimension::Length,
        other_branches: 0,
        levers,
        bones: moved.iter().map(|(bone, _)| bone.name.clone()).collect(),
        frames: [first, moved.iter().map(|(_, (_, last))| *last).max().unwrap_or(first)].map(frame),
    });
    let spot = Spot { t: new.times[sample], frame: frame(sample), bone: Some(bone.name.clone()) };
    Change { largest: Some((distance, spot)), moved, ..Change::default() }
}

/// How far a shell's axes moved, over their length; 0 if rounding could explain it.
fn turn_between(was: [DVec3; 4], is: [DVec3; 4], rounding: f64) -> f64 {
    let axes = (1..4).map(|axis| (was[axis] - was[0], is[axis] - is[0]));
    let changed = axes.filter(|(was, is)| was.distance(*is) > rounding);
    changed.map(|(was, is)| was.distance(is) / was.length().max(is.length())).fold(0.0, f64::max)
}

fn channel_change(old: &Poses, new: &Poses, instants: &[(usize, usize)]) -> Option<ChannelChange> {
    let stored: HashMap<_, _> = old.channels.iter().map(|(name, series)| (name, series)).collect();
    let mut largest = Largest::default();
    for (name, before, series) in
        new.channels.iter().filter_map(|(name, series)| Some((name, stored.get(name)?, series)))
    {
        let (was, is) = (values(before, old.channel_within), values(series, new.channel_within));
        for &(old_sample, sample) in instants {
            let gap = is[sample] - was[old_sample];
            largest.offer(gap.abs(), (name, sample));
        }
    }
    let (gap, (name, sample)) = largest.0.filter(|&(gap, _)| gap > new.channel_within)?;
    Some(ChannelChange { name: name.clone(), gap, over: gap / new.channel_within, frame: new.frame(sample) })
}
