//! Puts cases on the disk, so that an `init` which is cut short never leaves a suite that passes with a part missing.

use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::files::{self, Folder, Staged};
use crate::base::text::shell_word;
use crate::base::yaml;
use crate::cli::{CliError, Project, schema};

/// Its failures are all `CliError::Output`, which sets them apart from those of one rig.
pub struct Output<'a> {
    project: &'a Project,
    cases: Folder,
    /// A case that is a mistake on purpose, and is there while some rigs have their folders and others do not.
    guard: (PathBuf, String),
}

impl<'a> Output<'a> {
    /// `source` is what `init` was given. Only an `init` of the same source takes its guard away.
    pub fn new(project: &'a Project, source: &Path) -> Self {
        let cases = Folder::by_default(&project.cases, "run `init` beside the real folder");
        let source = files::shown(source);
        let name = format!("unfinished_init_{:08x}.yaml", xxh3_64(source.as_bytes()) as u32);
        let advice = yaml::literal(&format!("run `rigprobe init {}` again", shell_word(&source)));
        let guard = (cases.path().join(name), format!("init_did_not_finish: {advice}\n"));
        Self { project, cases, guard }
    }

    /// Writes one rig's folder, given each file's name and text.
    pub fn write(&self, folder: &Path, cases: &[(String, String)], more_follow: bool) -> Result<(), CliError> {
        let guard = (more_follow && !self.guard.0.exists()).then(|| self.guard.clone());
        let shared: Vec<_> = guard.into_iter().chain(schema::missing_file(self.project)?).collect();
        self.cases.stage(&shared).and_then(Staged::commit).map_err(io::Error::other)?;
        Ok(self.cases.write_folder(folder, cases).map_err(io::Error::other)?)
    }

    pub fn finish(self) -> Result<(), CliError> {
        Ok(self.cases.remove(&self.guard.0).map_err(io::Error::other)?)
    }
}
