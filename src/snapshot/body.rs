//! The text of a snapshot, for a person reading a pull request.
//!
//! It decides nothing: the sidecar does. Its columns keep their widths whatever the values, so that
//! a diff shows only the lines that changed.

use glam::{DAffine3, DVec3};

use super::Subject;
use crate::base::maths;
use crate::base::text::{counted, printable};
use crate::probe::{Largest, Recording};
use crate::rig::{Local, orientation};

/// Past these counts, neighbours share a row, and only some bones are posed.
const MOST_BONE_ROWS: usize = 100;
const MOST_CHANNEL_ROWS: usize = 60;
const MOST_POSED_BONES: usize = 100;

const MOST_POSE_LINES: usize = 200;
const MOST_POSE_TIMES: usize = 5;

/// Between the first and last names of a row that has several.
pub const RANGE: &str = " … ";

pub fn render(subject: Subject) -> String {
    let mut sections = vec![vec![summary(subject)], motion(subject)];
    sections.extend((!subject.channels.is_empty()).then(|| channels(subject)));
    sections.push(poses(subject));
    sections.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}

pub fn summary(Subject { run, samples, bones, .. }: Subject) -> String {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let [from, to] = [first, last].map(|sample| fixed(run.trace.times()[sample], 3, 0));
    let counts = [counted(bones.len(), "bone"), counted(samples.len(), "sample")].join(", ");
    format!("{counts}: {}, {from} s to {to} s", run.frames(first, last))
}

/// Splits `items` into at most `most` rows, each with a label from `names`.
pub fn rows<'a>(items: &'a [usize], names: &[String], most: usize) -> Vec<(String, &'a [usize])> {
    let label = |row: &[usize]| match row {
        [first, .., last] => format!("{}{RANGE}{}", printable(&names[*first]), printable(&names[*last])),
        _ => row.iter().map(|&only| printable(&names[only])).collect(),
    };
    items.chunks(items.len().div_ceil(most).max(1)).map(|row| (label(row), row)).collect()
}

/// Two letters, and how many of it make a length of 1.
fn length_unit(run: &Recording) -> (&'static str, f64) {
    if run.rig.has_own_units() { ("px", 1.0) } else { ("mm", 1e3) }
}

/// Right-aligned, and never `-0.0`.
fn fixed(value: f64, decimals: usize, width: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = text.strip_prefix('-').filter(|digits| digits.trim_matches(['0', '.']).is_empty()).unwrap_or(&text);
    format!("{text:>width$}")
}

fn name_width<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.map(|name| name.chars().count()).max().unwrap_or(0).clamp(8, 40)
}

fn motion(Subject { run, samples, bones, .. }: Subject) -> Vec<String> {
    let rows = rows(bones, &run.trace.bones, MOST_BONE_ROWS);
    let width = name_width(rows.iter().map(|row| &row.0));
    let (unit, per_base) = length_unit(run);
    let mut lines = vec![format!("{:width$}  travel {unit}   turn deg  peak {unit}/s", "bone")];
    for (label, bones) in &rows {
        let (mut travel, mut turn, mut peak) = (0.0, 0.0, 0.0_f64);
        for (&bone, step) in bones.iter().flat_map(|bone| samples.windows(2).map(move |step| (bone, step))) {
            let [from, to] = [step[0], step[1]].map(|sample| &run.trace.pose(sample)[bone]);
            let distance = from.translation.distance(to.translation);
            travel += distance;
            turn += maths::angle_between(orientation(from), orientation(to));
            peak = peak.max(distance / (run.trace.times()[step[1]] - run.trace.times()[step[0]]));
        }
        let figures = [fixed(travel * per_base, 1, 10), fixed(turn.to_degrees(), 1, 10), fixed(peak * per_base, 0, 10)];
        lines.push(format!("{label:width$} {}", figures.join(" ")));
    }
    lines
}

fn channels(Subject { run, samples, channels, .. }: Subject) -> Vec<String> {
    let rows = rows(channels, &run.trace.channels, MOST_CHANNEL_ROWS);
    let width = name_width(rows.iter().map(|row| &row.0));
    let mut lines = vec![format!("{:width$}     travel      least       most   at frame", "channel")];
    for (label, channels) in &rows {
        let value = |channel: usize, sample: usize| run.trace.channel_values(sample)[channel];
        let values =
            || channels.iter().flat_map(|&channel| samples.iter().map(move |&sample| (value(channel, sample), sample)));
        let steps = channels
            .iter()
            .flat_map(|&channel| samples.windows(2).map(move |step| value(channel, step[1]) - value(channel, step[0])));
        let least = values().map(|(value, _)| value).fold(f64::INFINITY, f64::min);
        let (most, sample) = values().collect::<Largest<_>>().0.unwrap_or_default();
        let figures = [steps.map(f64::abs).sum(), least, most].map(|figure| fixed(figure, 3, 10));
        lines.push(format!("{label:width$} {} {:>10}", figures.join(" "), run.frame(sample)));
    }
    lines
}

/// A bone's pose is left out while it reads the same as the one before.
fn poses(Subject { run, samples, bones, .. }: Subject) -> Vec<String> {
    let posed: Vec<_> = bones.iter().copied().step_by(bones.len().div_ceil(MOST_POSED_BONES)).collect();
    let times = (MOST_POSE_LINES / posed.len()).min(MOST_POSE_TIMES).min(samples.len());
    let names: Vec<_> = posed.iter().map(|&bone| printable(&run.trace.bones[bone])).collect();
    let width = name_width(names.iter());
    let (unit, per_base) = length_unit(run);
    let mut lines =
        vec![format!("frame {:width$}       x {unit}      y {unit}      z {unit}    x deg   y deg   z deg", "bone")];
    let mut previous = vec![String::new(); posed.len()];
    // Too few times for both ends go to the start and the middle: a loop's end repeats its start.
    let intervals = if times == MOST_POSE_TIMES || times == samples.len() { (times - 1).max(1) } else { times };
    for sample in (0..times).map(|index| samples[index * (samples.len() - 1) / intervals]) {
        for ((&bone, name), previous) in posed.iter().zip(&names).zip(&mut previous) {
            let pose = pose(&run.trace.pose(sample)[bone], per_base);
            if pose != *previous {
                lines.push(format!("{:>5} {name:width$}  {pose}", run.frame(sample)));
                *previous = pose;
            }
        }
    }
    lines
}

fn pose(world: &DAffine3, per_base: f64) -> String {
    let local = Local::from_matrix(*world);
    let columns = |vector: DVec3, decimals, width| vector.to_array().map(|part| fixed(part, decimals, width)).join(" ");
    let degrees =
        local.turn.euler().map(|radians| if radians.to_degrees() < -179.95 { 180.0 } else { radians.to_degrees() });
    let mut pose = format!("{}  {}", columns(local.at * per_base, 1, 9), columns(degrees, 1, 7));
    if !local.scale.abs_diff_eq(DVec3::ONE, 5e-4) {
        pose += &format!("  scale {}", columns(local.scale, 3, 0));
    }
    pose
}
