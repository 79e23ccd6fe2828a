//! `rigprobe schema`: a JSON Schema of cases, for editors.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::explain::catalogue;
use super::{CliError, Project, Status, unless_closed};
use crate::base::mistake::Mistake;
use crate::base::{files, yaml};
use crate::case;

/// At the top of the cases.
const FILE: &str = "_schema.json";

pub fn execute(project: &Project) -> Result<Status, CliError> {
    unless_closed(std::io::stdout().lock().write_all(text(project)?.as_bytes()))?;
    Ok(Status::Passed)
}

/// The path and the text of the project's schema, unless there is one already.
pub fn missing_file(project: &Project) -> Result<Option<(PathBuf, String)>, Mistake> {
    let path = project.cases.join(FILE);
    path.symlink_metadata().is_err().then(|| Ok((path, text(project)?))).transpose()
}

/// The comment that points a case in `folder` at the project's schema.
pub fn header(project: &Project, folder: &Path) -> String {
    let path = project.cases.join(FILE);
    let path = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    yaml::comment(&format!("yaml-language-server: $schema={}", files::with_slashes(&path))) + "\n"
}

fn text(project: &Project) -> Result<String, Mistake> {
    let mut generator = case::schema::generator();
    let mut probes = catalogue::built_in(&mut generator)?;
    probes.extend(catalogue::of_project(project, &mut generator));
    Ok(format!("{}\n", case::schema::of_case(&probes, generator).as_value()))
}
