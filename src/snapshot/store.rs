//! The snapshot folder, which mirrors the case folder.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::insta_settings::PendingFolder;
use super::text_file::TextFile;
use super::{Slot, SnapshotError, file_name, sidecar};
use crate::base::files::{self, Folder};
use crate::case::{CaseFile, CaseFolder, SEPARATOR};

#[derive(Clone, Debug)]
pub struct Store {
    folder: Folder,
    /// What a snapshot's `source` is counted from.
    project: PathBuf,
    cases: CaseFolder,
}

impl Store {
    /// By default `snapshots/` beside the cases' top folder. If that would climb out of the
    /// working directory, and the top folder is not `cases`, it goes inside instead.
    pub fn new(cases: &CaseFolder, given: Option<&Path>) -> Self {
        let inside = !cases.top.ends_with("cases") && files::absolute(".".as_ref()).starts_with(&cases.top);
        let beside = cases.top.parent().filter(|_| !inside).unwrap_or(&cases.top);
        let advice = "if it is yours, name it with `--snapshots` or `Harness::snapshots`";
        let folder = given.map_or_else(|| Folder::by_default(&beside.join("snapshots"), advice), Folder::named);
        Self { project: folder.path().parent().unwrap_or(folder.path()).to_owned(), folder, cases: cases.clone() }
    }

    fn slot(&self, path: PathBuf, source: String) -> Slot {
        Slot { path, source, folder: self.folder.clone() }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The store of the same cases, in a copy of its folder.
    pub fn copied_to(&self, folder: PathBuf) -> Self {
        Self { folder: Folder::named(&folder), ..self.clone() }
    }

    /// The slot of this store that stands where `slot` does in `other`.
    pub fn counterpart(&self, slot: &Slot, other: &Self) -> Option<Slot> {
        Some(self.slot(self.folder().join(slot.path.strip_prefix(other.folder()).ok()?), slot.source.clone()))
    }

    pub fn case_folder(&self, case: &CaseFile) -> PathBuf {
        case.parts.iter().fold(self.folder().to_owned(), |folder, part| folder.join(file_name::safe(part)))
    }

    /// A slot for each of a case's snapshot tests, given the parts of its name after the case's.
    pub fn slots(&self, case: &CaseFile, tests: &[Vec<&str>]) -> Vec<Slot> {
        let source =
            files::with_slashes(&pathdiff::diff_paths(&case.path, &self.project).unwrap_or_else(|| case.path.clone()));
        let folder = self.case_folder(case);
        let mut spellings: HashMap<_, usize> = HashMap::new();
        for parts in tests.iter() {
            *spellings.entry(parts.join(",").to_lowercase()).or_default() += 1;
        }
        let slot = |parts: &Vec<&str>| {
            let [plain, hashed] = [file_name::safe(&parts.join(",")), file_name::hashed(&parts.join(SEPARATOR))]
                .map(|stem| self.slot(folder.join(stem + ".snap"), source.clone()));
            // `Idle` and `idle` would be one file on Windows and macOS. Whichever came first keeps it.
            let contested = spellings[&parts.join(",").to_lowercase()] > 1;
            let keeps_plain = !contested || plain.was_taken_by(&case.name_with(parts));
            if keeps_plain && !hashed.path.exists() { plain } else { hashed }
        };
        tests.iter().map(slot).collect()
    }

    /// Refuses a slot that holds the snapshot of another case, as happens when two case folders
    /// stand side by side and each has a file of the same name.
    pub fn check_owner(&self, slot: &Slot) -> Result<(), SnapshotError> {
        match TextFile::read(&slot.path).ok().and_then(|file| file.source()) {
            Some(source) if source != slot.source && self.project.join(&source).exists() => {
                Err(SnapshotError::Taken { path: slot.path.clone(), owner: source })
            }
            _ => Ok(()),
        }
    }

    /// Every snapshot, accepted or pending, that came from a case under the chosen path and that
    /// `wanted` accepts. Those of other case folders, and of insta's own macros, are not ours.
    pub fn existing(&self, wanted: impl Fn(&Path) -> bool) -> Vec<Slot> {
        let accepted_path =
            |path: PathBuf| if path.extension()? == "new" { Some(path.with_extension("")) } else { Some(path) };
        // One case's snapshots lie in its own folder, so rerunning it costs the same in any suite.
        let own = self.cases.chosen.is_file().then(|| self.case_folder(&self.cases.file(&self.cases.chosen)));
        let folder = own.as_deref().unwrap_or(self.folder());
        let mut paths: Vec<_> = entries_in(folder).collect();
        if let Some(apart) = PendingFolder::from_environment() {
            let mirrored = apart.mirror_of(folder).into_iter().flat_map(|mirror| entries_in(&mirror));
            paths.extend(mirrored.filter_map(|path| apart.original_of(&path)));
        }
        let paths: BTreeSet<_> =
            paths.into_iter().filter_map(accepted_path).filter(|path| has_extension(path, "snap")).collect();
        let ours = |path: PathBuf| {
            let slot = self.slot(path, String::new());
            let source_in = |path: &Path| TextFile::read(path).ok().filter(TextFile::is_ours)?.source();
            let source = source_in(&slot.path).or_else(|| source_in(&slot.pending_path()))?;
            let chosen = files::absolute(&self.project.join(&source)).starts_with(&self.cases.chosen);
            chosen.then_some(Slot { source, ..slot })
        };
        paths.into_iter().filter(|path| wanted(path)).filter_map(ours).collect()
    }

    /// Removes the sidecars whose snapshot is gone, and the folders that held nothing else.
    pub fn sweep_sidecars(&self) -> Result<(), SnapshotError> {
        for folder in entries_in(self.folder()).filter(|path| has_extension(path, sidecar::FOLDER_EXTENSION)) {
            let slot = self.slot(folder.with_extension("snap"), String::new());
            if !slot.path.exists() {
                slot.sweep_sidecars()?;
                slot.remove_emptied_folders();
            }
        }
        Ok(())
    }
}

fn entries_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(folder).contents_first(true).into_iter().flatten().map(walkdir::DirEntry::into_path)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
