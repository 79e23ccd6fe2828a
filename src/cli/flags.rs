//! A command's flags as a case, so that they mean what its keys do and are checked alike.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::CliError;
use super::runs::Runs;
use crate::author::RigCache;
use crate::base::mistake::Mistake;
use crate::base::{files, yaml};
use crate::case::{Extensions, Run, Setup};
use crate::rig::Rig;

const CASE: &str = "rigprobe-flags.yaml";

/// The case that plays `file`. `rig` and `schedule` are maps of its keys, in which a null is a flag that was not given.
pub fn case(file: &Path, mut rig: Value, schedule: Value, rigs: &RigCache) -> Result<Runs, CliError> {
    rig["file"] = files::with_slashes(&files::absolute(file)).into();
    let line = |(key, mut value): (&str, Value)| {
        if let Some(entries) = value.as_object_mut() {
            entries.retain(|_, value| !value.is_null());
        }
        // In a case, `$` starts a variable.
        format!("{} {}\n", yaml::key(key), yaml::of_json(&value)).replace('$', "$$")
    };
    let text = [("rig", rig), ("schedule", schedule)].map(line).concat();
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join(CASE);
    files::write_atomically(&path, text.as_bytes()).map_err(std::io::Error::other)?;
    Runs::load(&path, rigs, &Extensions::default())
}

/// The only run of that case.
pub fn setup(file: &Path, rig: Value, schedule: Value, rigs: &RigCache) -> Result<Setup, CliError> {
    match <[Run; 1]>::try_from(case(file, rig, schedule, rigs)?.all) {
        Ok([run]) => Ok(run.plan?.setup),
        Err(_) => Err(CliError::Call(format!("{} is a population, and not one rig", files::shown(file)))),
    }
}

pub fn rig(file: &Path, keys: Value, rigs: &RigCache) -> Result<Arc<Rig>, CliError> {
    let spec = setup(file, keys, json!({}), rigs)?.rig.ok_or_else(|| Mistake::new("the case names no rig"))?;
    Ok(spec.build(rigs)?)
}

/// The user never saw that case, so a mistake in it quotes nothing, and its help names flags.
pub fn reworded(mistake: &Mistake) -> Mistake {
    match mistake.origin().is_some_and(|origin| origin.shown_path().ends_with(CASE)) {
        true => mistake.unplaced(|help| help.replace("`schedule.", "`--")),
        false => mistake.clone(),
    }
}
