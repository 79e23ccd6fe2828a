//! The text of a snapshot, for a person reading a pull request.
//!
//! It decides nothing: the sidecar does. Its columns keep their widths whatever the values, so that
//! a diff shows only the lines that changed.

use glam::{DAffine3, DVec3};

use super::Subject;
use crate::base::maths;
use crate::base::text::{counted, printable};
use crate::probe::{Largest, Recording, Refusal};
use crate::rig::{Local, orientation};

/// Past these counts, neighbours share a row, and only some bones are posed.
const MOST_BONE_ROWS: usize = 100;
const MOST_CHANNEL_ROWS: usize = 60;
const MOST_POSED_BONES: usize = 100;

const MOST_POSE_LINES: usize = 200;
const MOST_POSE_TIMES: usize = 5;

/// Between the first and last names of a row that has several.
pub const RANGE: &str = " … ";

/// How far a bone has gone and turned so far, and its top speed.
#[derive(Clone, Copy, Default)]
struct Travel {
    metres: f64,
    radians: f64,
    peak: f64,
}

/// How far a channel has gone so far, its least, and its most with the sample of that.
#[derive(Default)]
struct Sweep {
    travel: f64,
    least: Option<f64>,
    most: Largest<usize>,
}

/// What the text says of a run, gathered in one pass. Each list is by the run's own indices.
struct Figures {
    bones: Vec<Travel>,
    channels: Vec<Sweep>,
    /// The samples that are posed, with every bone.
    poses: Vec<(usize, Vec<DAffine3>)>,
}

impl Figures {
    fn of(subject @ Subject { run, samples, bones, channels }: Subject) -> Result<Self, Refusal> {
        let mut figures = Self {
            bones: vec![Travel::default(); run.trace.bones.len()],
            channels: run.trace.channels.iter().map(|_| Sweep::default()).collect(),
            poses: Vec::new(),
        };
        let times = (MOST_POSE_LINES / posed(bones).len()).min(MOST_POSE_TIMES).min(samples.len());
        // Too few times for both ends go to the start and the middle: a loop's end repeats its start.
        let intervals = if times == MOST_POSE_TIMES || times == samples.len() { (times - 1).max(1) } else { times };
        let (mut time, mut world, mut values) = (0.0, Vec::<DAffine3>::new(), Vec::new());
        subject.scan(|place, frame| {
            for &bone in bones.iter().filter(|_| place > 0) {
                let (from, to, travel) = (&world[bone], &frame.world[bone], &mut figures.bones[bone]);
                let distance = from.translation.distance(to.translation);
                travel.metres += distance;
                travel.radians += maths::angle_between(orientation(from), orientation(to));
                travel.peak = travel.peak.max(distance / (frame.time - time));
            }
            for &channel in channels {
                let (value, sweep) = (frame.channels[channel], &mut figures.channels[channel]);
                sweep.travel += values.get(channel).map_or(0.0, |before: &f64| (value - before).abs());
                sweep.least = Some(sweep.least.map_or(value, |least| least.min(value)));
                sweep.most.offer(value, frame.sample);
            }
            if (0..times).any(|index| index * (samples.len() - 1) / intervals == place) {
                figures.poses.push((frame.sample, frame.world.to_vec()));
            }
            time = frame.time;
            frame.world.clone_into(&mut world);
            frame.channels.clone_into(&mut values);
            Ok(())
        })?;
        Ok(figures)
    }
}

pub fn render(subject: Subject) -> Result<String, Refusal> {
    let figures = Figures::of(subject)?;
    let mut sections = vec![vec![summary(subject)], motion(subject, &figures.bones)];
    sections.extend((!subject.channels.is_empty()).then(|| channels(subject, &figures.channels)));
    sections.push(poses(subject, &figures.poses));
    Ok(sections.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n"))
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

fn motion(Subject { run, bones, .. }: Subject, travels: &[Travel]) -> Vec<String> {
    let rows = rows(bones, &run.trace.bones, MOST_BONE_ROWS);
    let width = name_width(rows.iter().map(|row| &row.0));
    let (unit, per_base) = length_unit(run);
    let mut lines = vec![format!("{:width$}  travel {unit}   turn deg  peak {unit}/s", "bone")];
    for (label, bones) in &rows {
        let (mut travel, mut turn, mut peak) = (0.0, 0.0_f64, 0.0_f64);
        for own in bones.iter().map(|&bone| travels[bone]) {
            (travel, turn, peak) = (travel + own.metres, turn + own.radians, peak.max(own.peak));
        }
        let figures = [fixed(travel * per_base, 1, 10), fixed(turn.to_degrees(), 1, 10), fixed(peak * per_base, 0, 10)];
        lines.push(format!("{label:width$} {}", figures.join(" ")));
    }
    lines
}

fn channels(Subject { run, channels, .. }: Subject, sweeps: &[Sweep]) -> Vec<String> {
    let rows = rows(channels, &run.trace.channels, MOST_CHANNEL_ROWS);
    let width = name_width(rows.iter().map(|row| &row.0));
    let mut lines = vec![format!("{:width$}     travel      least       most   at frame", "channel")];
    for (label, channels) in &rows {
        let each = || channels.iter().map(|&channel| &sweeps[channel]);
        let least = each().filter_map(|sweep| sweep.least).fold(f64::INFINITY, f64::min);
        let (most, sample) = each().filter_map(|sweep| sweep.most.0).collect::<Largest<_>>().0.unwrap_or_default();
        let figures = [each().map(|sweep| sweep.travel).sum(), least, most].map(|figure| fixed(figure, 3, 10));
        lines.push(format!("{label:width$} {} {:>10}", figures.join(" "), run.frame(sample)));
    }
    lines
}

fn posed(bones: &[usize]) -> Vec<usize> {
    bones.iter().copied().step_by(bones.len().div_ceil(MOST_POSED_BONES)).collect()
}

/// A bone's pose is left out while it reads the same as the one before.
fn poses(Subject { run, bones, .. }: Subject, poses: &[(usize, Vec<DAffine3>)]) -> Vec<String> {
    let posed = posed(bones);
    let names: Vec<_> = posed.iter().map(|&bone| printable(&run.trace.bones[bone])).collect();
    let width = name_width(names.iter());
    let (unit, per_base) = length_unit(run);
    let mut lines =
        vec![format!("frame {:width$}       x {unit}      y {unit}      z {unit}    x deg   y deg   z deg", "bone")];
    let mut previous = vec![String::new(); posed.len()];
    for (sample, world) in poses {
        for ((&bone, name), previous) in posed.iter().zip(&names).zip(&mut previous) {
            let pose = pose(&world[bone], per_base);
            if pose != *previous {
                lines.push(format!("{:>5} {name:width$}  {pose}", run.frame(*sample)));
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
