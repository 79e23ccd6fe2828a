//! `rigprobe init`.

mod asset;
mod cargo;
mod check;
mod clip;
mod feet;
mod output;
mod sources;
mod text;
mod trial;

use std::path::{Path, PathBuf};

use asset::{Asset, Key};
use check::Check;
use output::Output;
use trial::{Finding, Weight};

use super::{CliError, Project, Status, print_lines, report_error};
use crate::base::files;
use crate::base::text::{counted, listed, printable};
use crate::report::note::labelled;
use crate::report::style::{BAD, STRONG};

/// How many findings of one probe are spelt out.
const MOST_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rig file, or a folder to search for them
    #[arg(value_name = "PATH", required_unless_present = "cargo")]
    path: Option<PathBuf>,
    /// How long one unit of the file is, such as `cm` [default: a guess]
    #[arg(long, value_name = "UNIT")]
    units: Option<String>,
    /// The file's up axis: `y` or `z`
    #[arg(long, value_name = "AXIS")]
    up: Option<String>,
    /// The encoding of the file's text, such as `shift_jis` [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Add the harness to the crate in this folder, so that `cargo test` runs the cases
    #[arg(long)]
    cargo: bool,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let sources = arguments.path.as_deref().map(sources::find).transpose()?.unwrap_or_default();
    if arguments.cargo {
        let mut lines: Vec<_> =
            cargo::add_harness(&project.cases)?.iter().map(|what| labelled("added", what)).collect();
        lines.push("`cargo test --test motion` runs the cases.\n".to_owned());
        print_lines(&lines)?;
    }
    let Some(path) = &arguments.path else { return Ok(Status::Passed) };
    let output = Output::new(project, path);
    let (mut status, mut written, mut faults) = (Status::Passed, 0, 0);
    let started = sources::started(&project.cases);
    for (index, (file, name)) in sources.iter().enumerate() {
        if let Some(folder) = file.canonicalize().ok().and_then(|file| started.get(&file)) {
            let [file, folder] = [file, folder].map(|path| printable(&files::shown(path)));
            print_lines(&[format!("{folder} is already there, so nothing was written for {file}\n")])?;
            continue;
        }
        let folder = sources::free(&project.cases.join(name));
        match draft(file, &folder, arguments, project) {
            Ok(draft) => {
                output.write(&folder, &draft.cases, index + 1 < sources.len())?;
                print_lines(&draft.lines)?;
                (written, faults) = (written + 1, faults + draft.faults);
            }
            // A full disk is not this rig's fault, so the rig must not be passed over.
            Err(error @ CliError::Output(_)) => return Err(error),
            Err(error) => {
                anstream::eprintln!("No case was written for {}.", printable(&files::shown(file)));
                report_error(error);
                status = Status::Wrong;
            }
        }
    }
    output.finish()?;
    match (written, faults) {
        (0, _) => {}
        (_, 0) => print_lines(&["No fault was found. `rigprobe run` runs the cases.".to_owned()])?,
        _ => print_lines(&[
            format!("{} to fix, which `rigprobe run` shows in full.", counted(faults, "fault")),
            "`rigprobe run --record-known` accepts each as a known defect, which fails only if it gets worse.".into(),
        ])?,
    }
    Ok(status)
}

/// One rig's cases, and what to say once they are written.
struct Draft {
    /// Each file's name and text.
    cases: Vec<(String, String)>,
    lines: Vec<String>,
    faults: usize,
}

fn draft(file: &Path, folder: &Path, arguments: &Arguments, project: &Project) -> Result<Draft, CliError> {
    let given = [("units", &arguments.units), ("up", &arguments.up), ("encoding", &arguments.encoding)];
    let keys = given.into_iter().filter_map(|(name, value)| Some(Key { name, value: value.clone()?, why: "as given" }));
    let asset = Asset::study(file, keys.collect(), project)?;
    let mut checks = check::propose(&asset);
    let findings = trial::hold(&asset, &mut checks)?;
    checks.retain(|check| !check.clips.is_empty());
    let mut cases = vec![("_defaults", text::defaults(&asset, folder))];
    let are_alike = |a: &Check, b: &Check| a.clips == b.clips && a.schedule == b.schedule;
    let mut waiting: Vec<_> = checks.iter().collect();
    while let Some(&first) = waiting.first() {
        let together: Vec<_> = waiting.extract_if(.., |check| are_alike(check, first)).collect();
        let is_left_out =
            |found: &&Finding| found.weight != Weight::Fault && together.iter().any(|check| check.topic == found.topic);
        let note = |found: &Finding| format!("{} is left out: {}", printable(&found.clip), found.seen);
        let notes: Vec<_> = findings.iter().filter(is_left_out).map(note).collect();
        cases.push((first.topic, text::case(&asset, &together, &shortened(notes))));
    }
    let header = super::schema::header(project, folder);
    let as_file = |(index, (topic, text)): (usize, &(&str, String))| {
        // Two sets of loops, with different root-motion bones, have one topic.
        let repeats = cases[..index].iter().filter(|(earlier, _)| earlier == topic).count();
        let name = if repeats == 0 { format!("{topic}.yaml") } else { format!("{topic}_{}.yaml", repeats + 1) };
        (name, format!("{header}{text}"))
    };
    let cases = cases.iter().enumerate().map(as_file).collect();
    let mut lines = describe(&asset);
    let tests = counted(checks.iter().map(|check| check.clips.len()).sum(), "test");
    lines.push(labelled("wrote", &format!("{tests} in {}", printable(&files::shown(folder)))));
    lines.extend(report(&findings));
    lines.push(String::new());
    Ok(Draft { cases, lines, faults: findings.iter().filter(|found| found.weight == Weight::Fault).count() })
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_SHOWN + 1 {
        let more = lines.split_off(MOST_SHOWN).len();
        lines.push(format!("… and {more} more"));
    }
    lines
}

fn describe(asset: &Asset) -> Vec<String> {
    let length = asset.rig.length_dimension();
    let [bones, clips] = [counted(asset.rig.bones.len(), "bone"), counted(asset.rig.clips.len(), "clip")];
    let file = printable(&files::shown(&asset.file));
    let mut lines = vec![format!("{STRONG}{file}{STRONG:#}: {bones}, {clips}, {} across", length.show(asset.size))];
    lines.extend(asset.rig.oddities().iter().map(|remark| labelled("odd", &printable(remark))));
    lines.extend(asset.keys.iter().map(|key| labelled(key.name, &format!("{} ({})", printable(&key.value), key.why))));
    lines.extend(asset.ground.map(|ground| labelled("ground", &format!("at {}", length.show(ground)))));
    let clips = |wanted: fn(&&clip::Clip) -> bool| asset.clips.iter().filter(wanted).map(|clip| &*clip.name).collect();
    let lists: [(_, Vec<_>); 4] = [
        ("feet", asset.foot_names()),
        ("gaits", clips(|clip| clip.is_gait)),
        ("loops", clips(|clip| clip.cycle.is_some())),
        ("springs", asset.springs.iter().map(String::as_str).collect()),
    ];
    let found = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lines.extend(found.map(|(label, names)| labelled(label, &listed(names))));
    lines
}

fn report(findings: &[Finding]) -> Vec<String> {
    let line = |found: &Finding| format!("{} in `{}`: {}", found.probe, printable(&found.clip), found.seen);
    let of = |weight: Weight| findings.iter().filter(move |found| found.weight == weight);
    let mut lines: Vec<_> =
        of(Weight::Fault).map(|found| format!("{BAD}{:>9}{BAD:#}  {}", "fault", line(found))).collect();
    let faults = lines.len();
    for (weight, label) in [(Weight::MayBeMeant, "meant?"), (Weight::Unjudged, "unjudged")] {
        for alike in of(weight).collect::<Vec<_>>().chunk_by(|a, b| a.probe == b.probe) {
            lines.extend(shortened(alike.iter().copied().map(line).collect()).iter().map(|line| labelled(label, line)));
        }
    }
    lines.extend(
        (lines.len() > faults).then(|| labelled("", "These are not counted as faults, and are left out of the cases.")),
    );
    lines
}
