//! `rigprobe inspect`.

use std::path::PathBuf;

use serde_json::json;

use super::{CliError, Project, Status, flags, print_lines};
use crate::author::RigCache;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::text::{counted, listed, printable, rounded};
use crate::base::yaml::{Kind, Node};
use crate::report::note;
use crate::report::style::{BAD, LABEL, STRONG};
use crate::rig::Rig;
use crate::run::Outcome;
use crate::run::survey::{self, Survey};
use crate::schedule::NO_CLIP;

const MOST_BONES: usize = 200;
const MOST_ODDITIES: usize = 20;
const MOST_INDENT: usize = 24;
const MOST_CHARTS: usize = 6;

/// In metres. A rig larger than this was most likely made in another unit.
const LARGEST_LIKELY: f64 = 20.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rig file, in any format that rigprobe reads
    file: PathBuf,
    /// The clip to measure, or `all` [default: the first that has a length]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// How long one unit of the file is, such as `cm`
    #[arg(long, value_name = "UNIT")]
    units: Option<String>,
    /// The file's up axis: `y` or `z`
    #[arg(long, value_name = "AXIS")]
    up: Option<String>,
    /// The encoding of the file's text, such as `shift_jis` [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let Arguments { file, units, up, encoding, .. } = arguments;
    if !file.is_file() {
        return Err(CliError::Call(format!("there is no file {}", printable(&file.to_string_lossy()))));
    }
    let (keys, rigs) = (json!({ "units": units, "up": up, "encoding": encoding }), RigCache::default());
    let rig = flags::rig(file, keys.clone(), &rigs)?;
    let names = || rig.clips.iter().map(|clip| clip.name.as_str());
    let clips: Vec<_> = match arguments.clip.as_deref() {
        Some(name) if name == NO_CLIP || names().any(|known| known == name) => vec![name],
        Some("all") => names().collect(),
        Some(name) => return Err(Mistake::unknown("clip", name, names()).into()),
        None => vec![rig.clips.iter().find(|clip| clip.length > 0.0).map_or(NO_CLIP, |clip| &clip.name)],
    };
    print_lines(&describe(arguments, &rig)?)?;
    for clip in clips {
        let setup = flags::setup(file, keys.clone(), json!({ "clip": clip }), &rigs)?;
        let place = Node { kind: Kind::Null, origin: setup.schedule.origin.clone() };
        print_lines(&measures(clip, &survey::take(&setup, &place, &project.tools(&rigs))?))?;
    }
    let others =
        if rig.clips.len() > 1 && arguments.clip.is_none() { " `--clip` chooses another clip, or `all`." } else { "" };
    print_lines(&[format!("\n`!` marks a measure past its probe's default limit, which may be meant.{others}")])?;
    Ok(Status::Passed)
}

fn describe(arguments: &Arguments, rig: &Rig) -> Result<Vec<String>, Mistake> {
    let fact = |label: &str, text: String| format!("{LABEL}{label:>8}{LABEL:#}  {text}");
    let bounds = rig.bounds()?;
    let length = rig.length_dimension();
    let [width, height, depth] = (bounds.most - bounds.least).to_array().map(|side| length.show(side.max(0.0)));
    let units = match &arguments.units {
        Some(units) => format!("{}, as given", printable(units)),
        None if rig.has_own_units() => "the skeleton's own".to_owned(),
        None if bounds.size() > LARGEST_LIKELY => {
            "as the format or the file says; if that is too large, give `--units`, such as `cm`".to_owned()
        }
        None => "as the format or the file says".to_owned(),
    };
    let mut lines = vec![
        format!("{STRONG}{}{STRONG:#}", files::shown(&files::absolute(&arguments.file))),
        fact("size", format!("{width} wide, {height} high, {depth} deep")),
        fact("units", units),
    ];
    let lists = [
        ("meshes", rig.mesh_names()?),
        ("channels", rig.channels.iter().map(|channel| channel.name.as_str()).collect()),
        ("parts", rig.physics.part_names()),
        ("camera", rig.physics.camera.iter().map(|camera| rig.bones[camera.bone].name.as_str()).collect()),
    ];
    lines.extend(
        lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(label, names)| fact(label, listed(names))),
    );
    lines.extend(rig.oddities().iter().take(MOST_ODDITIES).map(|oddity| fact("odd", printable(oddity))));
    let unshown = rig.oddities().len().saturating_sub(MOST_ODDITIES);
    lines.extend((unshown > 0).then(|| fact("odd", format!("… and {unshown} more"))));
    lines.push(format!("\n{STRONG}{}{STRONG:#}", counted(rig.bones.len(), "bone")));
    lines.extend(tree(rig));
    lines.push(format!("\n{STRONG}{}{STRONG:#}", counted(rig.clips.len(), "clip")));
    let width = rig.clips.iter().map(|clip| printable(&clip.name).chars().count()).max().unwrap_or(0).min(60);
    for clip in &rig.clips {
        let rate = clip.rate.map_or_else(String::new, |rate| format!(" at {} fps", rounded(rate)));
        lines.push(format!("  {:width$}  {}{rate}", printable(&clip.name), Dimension::Time.show(clip.length)));
    }
    Ok(lines)
}

/// Each bone under its parent.
fn tree(rig: &Rig) -> Vec<String> {
    let below =
        |parent: Option<usize>| (0..rig.bones.len()).rev().filter(move |&bone| rig.bones[bone].parent == parent);
    let (mut waiting, mut lines): (Vec<_>, Vec<_>) = (below(None).map(|bone| (bone, 1)).collect(), Vec::new());
    while let Some((bone, depth)) = waiting.pop().filter(|_| lines.len() < MOST_BONES) {
        lines.push(format!("{}{}", "  ".repeat(MOST_INDENT.min(depth)), printable(&rig.bones[bone].name)));
        waiting.extend(below(Some(bone)).map(|child| (child, depth + 1)));
    }
    lines.extend((rig.bones.len() > MOST_BONES).then(|| format!("  … and {} more", rig.bones.len() - MOST_BONES)));
    lines
}

fn measures(clip: &str, Survey { run, verdicts }: &Survey) -> Vec<String> {
    let title = if clip == NO_CLIP { "The rest pose".to_owned() } else { format!("Clip `{}`", printable(clip)) };
    let mut lines = vec![format!("\n{STRONG}{title}, {}{STRONG:#}", run.frames(0, run.trace.times().len() - 1))];
    let mut charts = Vec::new();
    for (name, verdict) in verdicts {
        let Some(reading) = &verdict.reading else { continue };
        let mark = if verdict.outcome == Outcome::Passed { " ".to_owned() } else { format!("{BAD}!{BAD:#}") };
        let (value, seen) = (reading.dimension.show(reading.value), printable(&verdict.sentences.join("; ")));
        lines.push(format!("{mark} {LABEL}{name:<15}{LABEL:#} {value:>11}  {seen}"));
        charts.extend(&reading.remarks.moves);
    }
    // The longest moves, in the order that they came.
    let mut distances: Vec<_> = charts.iter().map(|charted| charted.distance).collect();
    distances.sort_by(|a, b| b.total_cmp(a));
    let shown = charts.iter().filter(|charted| Some(charted.distance) >= distances.get(MOST_CHARTS - 1).copied());
    lines.extend((!charts.is_empty()).then(|| "\n  Spacing, with a mark for each frame:".to_owned()));
    lines.extend(shown.take(MOST_CHARTS).flat_map(|charted| note::indented(&charted.chart)));
    lines.extend(
        (charts.len() > MOST_CHARTS)
            .then(|| format!("    … and {}", counted(charts.len() - MOST_CHARTS, "shorter move"))),
    );
    lines
}
