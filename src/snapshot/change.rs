//! What differs between two snapshots, measured as `matches` measures it.

use std::collections::HashMap;

use super::poses::Poses;
use crate::base::quantity::Dimension;
use crate::base::text::{counted, listed, rounded};
use crate::probe::{Largest, Spot};
use crate::schedule::{shared_instants, stored_time_error};
use crate::trace::shell;

/// A snapshot can judge a tolerance this many times tighter than the one it was taken with.
const MOST_TIGHTENING: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub metres: f64,
    pub channel: f64,
}

#[derive(Debug, Default)]
pub struct Change {
    /// The largest distance and where it is, if the snapshots can be measured against each other.
    pub largest: Option<(f64, Spot)>,
    /// A sentence on what moved further than the tolerance.
    pub moved: Option<String>,
    /// A sentence on each difference that is not a distance.
    pub other: Vec<String>,
}

impl Change {
    pub fn of_shape(difference: &str) -> Self {
        Self { other: vec![difference.to_owned()], ..Self::default() }
    }

    pub fn is_none(&self) -> bool {
        self.moved.is_none() && self.other.is_empty()
    }

    /// Whether nothing changed but distances, and those by less than `metres`.
    pub fn is_below(&self, metres: f64) -> bool {
        self.other.is_empty() && self.largest.as_ref().is_none_or(|(largest, _)| *largest < metres)
    }

    pub fn sentences(&self) -> impl Iterator<Item = &String> {
        self.moved.iter().chain(&self.other)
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
    change.other.extend(channel_change(old, new, &instants));
    if old.within > new.within * MOST_TIGHTENING || old.channel_within > new.channel_within * MOST_TIGHTENING {
        change.other.push("the stored snapshot is too coarse for this tolerance".to_owned());
    }
    change
}

fn name_changes([old, new]: [Vec<&str>; 2]) -> impl Iterator<Item = String> {
    let only_in = |these: &[&str], those: &[&str], verb: &str| {
        let those: std::collections::HashSet<_> = those.iter().collect();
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
    for (before, bone) in new.bones.iter().filter_map(|bone| Some((*stored.get(&bone.name)?, bone))) {
        let reach = before.reach.min(bone.reach);
        let mut span = None;
        for &(old_sample, sample) in instants {
            let distance = shell::distance(old.points(before, old_sample, reach), new.points(bone, sample, reach));
            largest.offer(distance, (sample, bone));
            if distance > new.within {
                span = Some((span.map_or(sample, |(first, _)| first), sample));
            }
        }
        moved.extend(span.map(|span| (bone, span)));
    }
    let Some((distance, (sample, bone))) = largest.0 else { return Change::default() };
    let frame = |sample: usize| new.frames.0[sample];
    // Children follow their parent, so the highest of the first bones to move is the likely cause.
    let sentence = moved.iter().min_by_key(|(bone, (first, _))| (*first, bone.depth)).map(|&(source, (first, _))| {
        let last = moved.iter().map(|(_, (_, last))| *last).max().unwrap_or(first);
        let frames = if first == last {
            format!("frame {}", frame(first))
        } else {
            format!("frames {} to {}", frame(first), frame(last))
        };
        let worst = format!("`{}` moved by {} at frame {}", bone.name, Dimension::Length.show(distance), frame(sample));
        match moved.len() {
            1 => format!("{worst}; no other bone changed, and it did in {frames}"),
            count => format!("{worst}; {count} bones changed in {frames}, starting at `{}`", source.name),
        }
    });
    let spot = Spot { t: new.times[sample], frame: frame(sample), bone: Some(bone.name.clone()) };
    Change { largest: Some((distance, spot)), moved: sentence, other: Vec::new() }
}

fn channel_change(old: &Poses, new: &Poses, instants: &[(usize, usize)]) -> Option<String> {
    let stored: HashMap<_, _> = old.channels.iter().map(|(name, series)| (name, series)).collect();
    let mut largest = Largest::default();
    for (name, before, series) in
        new.channels.iter().filter_map(|(name, series)| Some((name, stored.get(name)?, series)))
    {
        for &(old_sample, sample) in instants {
            let gap = series.value(sample, new.channel_within) - before.value(old_sample, old.channel_within);
            largest.offer(gap.abs(), (name, sample));
        }
    }
    let (gap, (name, sample)) = largest.0.filter(|&(gap, _)| gap > new.channel_within)?;
    Some(format!("`{name}` changed by {} at frame {}", rounded(gap), new.frames.0[sample]))
}
