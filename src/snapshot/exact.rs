//! Exact snapshots: digests of every bit, by bone and by stretch of frames.

use std::collections::HashSet;

use xxhash_rust::xxh3::Xxh3Default;

use super::body::{RANGE, rows, summary};
use super::change::{NOTHING_SHARED, name_changes};
use super::{Change, ChangeKind, Subject};
use crate::base::text::{counted, listed};
use crate::probe::Refusal;
use crate::trace::Frame;

const MOST_ROWS: usize = 200;
const MOST_STRETCHES: usize = 64;

/// Between a digest and what it covers.
const GAP: &str = "  ";

/// How labels start.
const RIG: &str = "rig ";
const FRAME: &str = "frame";

/// A digest of some bones and channels, frame after frame.
struct Row<'a> {
    bones: &'a [usize],
    channels: &'a [usize],
    hasher: Xxh3Default,
}

impl<'a> Row<'a> {
    fn new(bones: &'a [usize], channels: &'a [usize]) -> Self {
        Self { bones, channels, hasher: Xxh3Default::new() }
    }

    fn add(&mut self, frame: &Frame) {
        let poses = self.bones.iter().flat_map(|&bone| frame.world[bone].to_cols_array());
        for number in poses.chain(self.channels.iter().map(|&channel| frame.channels[channel])).chain([frame.time]) {
            self.hasher.update(&number.to_le_bytes());
        }
    }

    fn digest(&self) -> String {
        format!("{:016x}", self.hasher.digest())
    }
}

pub fn digest(subject: Subject) -> Result<String, Refusal> {
    let mut whole = Row::new(subject.bones, subject.channels);
    subject.scan(|_, frame| {
        whole.add(frame);
        Ok(())
    })?;
    Ok(whole.digest())
}

pub fn render(subject: Subject) -> Result<String, Refusal> {
    let Subject { run, samples, bones, channels } = subject;
    let length = samples.len().div_ceil(MOST_STRETCHES);
    let stretch = |samples: &[usize]| (run.frames(samples[0], samples[samples.len() - 1]), Row::new(bones, channels));
    let mut by_time: Vec<_> = samples.chunks(length).map(stretch).collect();
    // Parents first, so that the first bone to differ is the cause and not one that follows it.
    let mut parents_first = bones.to_vec();
    parents_first.sort_by_cached_key(|&bone| run.rig.lineage(bone).count());
    let of_bones = rows(&parents_first, &run.trace.bones, MOST_ROWS).into_iter();
    let mut by_name: Vec<_> =
        of_bones.map(|(label, bones)| (format!("bone `{label}`"), Row::new(bones, &[]))).collect();
    for (label, channels) in rows(channels, &run.trace.channels, MOST_STRETCHES) {
        by_name.push((format!("channel `{label}`"), Row::new(&[], channels)));
    }
    subject.scan(|place, frame| {
        for (_, row) in by_name.iter_mut().chain([&mut by_time[place / length]]) {
            row.add(frame);
        }
        Ok(())
    })?;
    let lines = |rows: Vec<(String, Row)>| {
        rows.iter().map(|(label, row)| format!("{}{GAP}{label}", row.digest())).collect::<Vec<_>>().join("\n")
    };
    Ok([summary(subject), lines(by_time), lines(by_name)].join("\n\n"))
}

pub fn render_population(digests: &[String]) -> String {
    let lines = digests.iter().enumerate().map(|(number, digest)| format!("\n{digest}{GAP}{RIG}{number}"));
    format!("{}\n{}", counted(digests.len(), "generated rig"), lines.collect::<String>())
}

/// The text of an exact snapshot, read back.
struct Digests<'a> {
    summary: &'a str,
    /// Each a label and its digest.
    lines: Vec<(&'a str, &'a str)>,
}

impl<'a> Digests<'a> {
    fn of(text: &'a str) -> Self {
        let mut lines = text.lines().map(str::trim_end);
        let summary = lines.next().unwrap_or_default();
        let lines = lines.filter_map(|line| line.split_once(GAP)).map(|(digest, label)| (label, digest));
        Self { summary, lines: lines.collect() }
    }

    fn labels(&self, of_frames: bool) -> impl Iterator<Item = &'a str> {
        self.lines.iter().map(|line| line.0).filter(move |label| label.starts_with(FRAME) == of_frames)
    }

    /// The two halves of the summary: how many bones there are, and when they were sampled.
    fn extent(&self) -> (&'a str, &'a str) {
        self.summary.split_once(", ").unwrap_or((self.summary, ""))
    }
}

fn name_in(label: &str) -> Option<&str> {
    label.split_once('`')?.1.strip_suffix('`')
}

pub fn change(old: &str, new: &str) -> Change {
    let [old, new] = [old, new].map(Digests::of);
    let is_population = |digests: &Digests| digests.lines.last().is_some_and(|line| line.0.starts_with(RIG));
    let same_bones = old.extent().0 == new.extent().0 && old.labels(false).eq(new.labels(false));
    let same_frames = old.extent().1 == new.extent().1 && old.labels(true).eq(new.labels(true));
    // A stretch's digest covers every bone, and a bone's every frame. A row of several bones may have gained one.
    let is_comparable = |label: &str| match label.starts_with(FRAME) {
        true => same_bones,
        false => same_frames && (same_bones || !label.contains(RANGE)),
    };
    let stored: HashSet<_> = old.lines.iter().collect();
    let labels: HashSet<_> = old.lines.iter().map(|line| line.0).collect();
    let shared = new.lines.iter().filter(|line| is_comparable(line.0) && labels.contains(line.0));
    let differing: Vec<_> = shared.clone().filter(|line| !stored.contains(line)).map(|line| line.0).collect();
    let first = |of_frames: bool| differing.iter().find(|label| label.starts_with(FRAME) == of_frames).copied();

    let mut change = Change { bits_differ: !differing.is_empty(), ..Change::default() };
    if change.bits_differ {
        change.kind = ChangeKind::Bits;
        change.first_bits = first(false).and_then(name_in).map(str::to_owned);
        change.other.push(if is_population(&new) {
            let numbers = listed(differing.iter().map(|label| label.trim_start_matches(RIG)));
            format!("bits differ in {}: {numbers}", counted(differing.len(), "rig"))
        } else {
            let places: Vec<_> = [first(false), first(true)].into_iter().flatten().collect();
            format!("bits differ, first in {}", places.join(" and in "))
        });
    }
    if same_bones && same_frames {
        return change;
    }
    change.kind = ChangeKind::Reshaped;
    change.other.push(if is_population(&old) || is_population(&new) {
        format!("the number of rigs changed, from {} to {}", old.summary, new.summary)
    } else if same_bones {
        format!("the frames changed, from {} to {}", old.extent().1, new.extent().1)
    } else {
        format!("the bones {}changed", if same_frames { "" } else { "and the frames " })
    });
    let names = [&old, &new].map(|digests| digests.labels(false).filter_map(name_in).collect::<Vec<_>>());
    if !names.iter().flatten().any(|name| name.contains(RANGE)) {
        change.other.extend(name_changes(names));
    }
    if !change.bits_differ {
        let verdict = if shared.count() == 0 { NOTHING_SHARED } else { "what can be compared has the same bits" };
        change.other.push(verdict.to_owned());
    }
    change
}
