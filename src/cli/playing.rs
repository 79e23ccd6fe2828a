//! The arguments that let a command take a rig's file in place of a case.

use std::path::Path;

use serde_json::json;

use super::runs::Runs;
use super::{CliError, Project, flags};
use crate::author::RigCache;
use crate::base::files;

/// What a case would say.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a rig's file")]
pub struct Playing {
    /// The clip to play [default: the only one]
    #[arg(long)]
    clip: Option<String>,
    /// Frames a second [default: the clip's own rate, or 60]
    #[arg(long)]
    fps: Option<String>,
    /// The length of one unit of the file, such as `cm`
    #[arg(long)]
    units: Option<String>,
    /// The axis that the rig stands along: `y` or `z`
    #[arg(long)]
    up: Option<String>,
    /// The encoding of the file's text, such as `shift_jis` [default: UTF-8]
    #[arg(long)]
    encoding: Option<String>,
}

/// As opposed to a rig's file.
pub fn is_case(source: &Path) -> bool {
    let name = source.to_string_lossy().to_lowercase();
    source.is_dir() || [".yaml", ".yml"].iter().any(|end| name.ends_with(end) && !name.ends_with(&format!(".rig{end}")))
}

impl Playing {
    /// Those of `source` if it is a case, and otherwise of a case that plays it.
    pub fn runs(&self, source: &Path, rigs: &RigCache, project: &Project) -> Result<Runs, CliError> {
        if is_case(source) && *self != Self::default() {
            return Err(CliError::Call(
                "a case gives its own clip, rate, units, up and encoding; choose a run with `--filter`".into(),
            ));
        }
        if !source.exists() {
            return Err(CliError::Call(format!("there is no file {}", files::shown(source))));
        }
        if is_case(source) {
            return Runs::load(source, rigs, &project.extensions);
        }
        let Self { clip, fps, units, up, encoding } = self;
        if files::extension(source) == "bvh" && units.is_none() {
            anstream::eprintln!("note: BVH has no unit, so 1 is taken as a metre; give `--units` if it is not");
        }
        let rig = json!({ "units": units, "up": up, "encoding": encoding });
        flags::case(source, rig, json!({ "clip": clip, "fps": fps }), rigs)
    }
}
