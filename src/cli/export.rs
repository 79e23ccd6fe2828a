//! `rigprobe export`.

use std::path::PathBuf;

use super::playing::Playing;
use super::runs::{first_clip, plan_of, simulate};
use super::{CliError, Project, Status};
use crate::author::{RigCache, RigSpec};
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::{counted, rounded};
use crate::format::gltf;
use crate::format::gltf::Sample;

#[derive(clap::Args)]
pub struct Arguments {
    /// A case file, or a rig's file
    #[arg(value_name = "CASE_OR_RIG")]
    source: PathBuf,
    /// The GLB to write
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// Chooses among a matrix's runs: a part of the name of one of the run's tests
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Leave a rig that has no mesh without one, instead of drawing its bones
    #[arg(long)]
    no_sticks: bool,
    #[command(flatten)]
    playing: Playing,
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    let Arguments { source, out, playing, .. } = arguments;
    if files::extension(out) != "glb" {
        return Err(CliError::Call(format!(
            "{} must end in `.glb`, which is the one format written",
            files::shown(out)
        )));
    }
    let rigs = RigCache::default();
    let runs = playing.runs(source, &rigs, project)?;
    let setup = &plan_of(runs.choose(arguments.filter.as_deref().unwrap_or_default())?)?.setup;
    let recording = simulate(setup, &project.tools(&rigs))?;
    if setup.rig.as_ref().and_then(RigSpec::file).is_some_and(|rig| files::is_same_file(&rig, out)) {
        return Err(CliError::Call(format!("{} is the rig itself; choose another `--out`", files::shown(out))));
    }
    let (rig, trace) = (&recording.rig, &recording.trace);
    let sample = |(index, &time)| Sample { time, world: trace.pose(index), channels: trace.channel_values(index) };
    let samples = trace.times().iter().enumerate().map(sample).collect();
    let glb = gltf::export(rig, first_clip(&recording).unwrap_or("run"), samples, !arguments.no_sticks)?;
    files::write_atomically(out, &glb).map_err(Mistake::new)?;
    let (bones, samples) = (counted(rig.bones.len(), "bone"), counted(trace.times().len(), "sample"));
    let seconds = rounded(trace.times().last().copied().unwrap_or_default());
    anstream::eprintln!("wrote {}: {bones}, {samples} over {seconds} s", files::shown(out));
    Ok(Status::Passed)
}
