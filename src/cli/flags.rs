//! A command's flags as a case, so that they mean what its keys do and are checked alike.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::CliError;
use super::runs::Runs;
use crate::author::RigCache;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::case::{CaseFile, Extensions, Loader, Run, Setup};
use crate::rig::Rig;

/// The name of a case that is only in memory.
const CASE: &str = "rigprobe-flags";

/// The case that plays `file`. `rig` and `schedule` are maps of its keys, in which a null is a flag that was not given.
pub fn case(file: &Path, mut rig: Value, schedule: Value, rigs: &RigCache) -> Result<Runs, CliError> {
    rig["file"] = files::with_slashes(&files::absolute(file)).into();
    let keys = json!({ "rig": literal(rig), "schedule": literal(schedule) });
    let node = Node::in_memory(Path::new(CASE)).with_value(&keys);
    let case = Loader::new(rigs, &Extensions::default(), false).load_in_memory(node).map_err(CliError::Mistakes)?;
    let file = CaseFile { path: CASE.into(), top: CASE.into(), parts: vec![CASE.to_owned()] };
    Ok(Runs { file, all: case.runs })
}

/// Without the flags that were not given, and with each `$` doubled, since in a case it starts a variable.
fn literal(value: Value) -> Value {
    match value {
        Value::Object(flags) => {
            flags.into_iter().filter(|(_, flag)| !flag.is_null()).map(|(key, flag)| (key, literal(flag))).collect()
        }
        Value::String(text) => text.replace('$', "$$").into(),
        other => other,
    }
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
