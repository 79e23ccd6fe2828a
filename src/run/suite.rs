//! Every test under some paths, by name. Listing simulates nothing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Job, Known, Test, jobs};
use crate::author::RigCache;
use crate::base::files;
use crate::base::limits::{self, OverLimit};
use crate::base::mistake::Mistake;
use crate::case::{Case, CaseFile, CaseFolder, Extensions, FolderError, Loader, is_under};
use crate::snapshot::Store;

/// A test of this name exists while any snapshot has lost its test.
const ORPHANS_TEST: &str = "snapshots::orphaned";

/// A test of this name exists while any known defect has lost its test.
const STRAY_DEFECTS_TEST: &str = "known::orphaned";

#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    TooMany(#[from] OverLimit),
    #[error(transparent)]
    Known(Mistake),
}

#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub paths: &'a [PathBuf],
    pub snapshots: Option<&'a Path>,
    /// If only tests with these whole names are wanted, only their case files are opened.
    pub exact: Option<&'a [String]>,
}

#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Test>,
    pub stores: Vec<Arc<Store>>,
    pub rigs: Arc<RigCache>,
    /// Snapshot folders of cases that could not be fully expanded. Nothing in one is an orphan.
    unknown: HashSet<PathBuf>,
    /// The known defects of the folder that is being read.
    known: Arc<Known>,
}

impl Suite {
    pub fn find(selection: Selection, extensions: &Extensions) -> Result<Self, SuiteError> {
        let mut suite = Self::default();
        let rigs = suite.rigs.clone();
        let mut loader = Loader::new(&rigs, extensions, true);
        let only = selection
            .exact
            .filter(|names| !names.iter().any(|name| name == ORPHANS_TEST || name == STRAY_DEFECTS_TEST));
        let (mut seen_files, mut seen_names) = (HashSet::new(), HashSet::new());
        for path in selection.paths {
            let folder = CaseFolder::of(path)?;
            let store = Arc::new(Store::new(&folder, selection.snapshots));
            suite.known = Arc::new(Known::read(&folder.top).map_err(SuiteError::Known)?);
            for file in folder.files(only)?.into_iter().filter(|file| seen_files.insert(file.path.clone())) {
                if seen_names.insert(file.name()) {
                    suite.add(&file, loader.load(&file), &store);
                } else {
                    let path = files::shown(&file.path);
                    let clash =
                        Mistake::new(format!("{path} would have the same test names as another case; rename it"));
                    suite.add_broken(path, &file, clash.into(), &store);
                }
                limits::TESTS.check(suite.tests.len() as u64)?;
            }
            if only.is_none() {
                suite.add_stray_defects(&folder)?;
            }
            suite.stores.push(store);
        }
        if only.is_none() {
            suite.add_orphans();
        }
        Ok(suite)
    }

    fn push(&mut self, name: String, case: Arc<str>, unmet: Option<Arc<str>>, job: Job) {
        self.tests.push(Test { name, case, unmet, known: self.known.clone(), job });
    }

    fn add_broken(&mut self, name: String, file: &CaseFile, mistakes: Vec<Mistake>, store: &Arc<Store>) {
        self.unknown.insert(store.case_folder(file));
        self.push(name, file.name().into(), None, Job::Broken(mistakes));
    }

    fn add(&mut self, file: &CaseFile, case: Result<Case, Vec<Mistake>>, store: &Arc<Store>) {
        let Case { unmet, runs, plants } = match case {
            Ok(case) => case,
            Err(mistakes) => return self.add_broken(file.name(), file, mistakes, store),
        };
        self.unknown.extend(unmet.as_ref().map(|_| store.case_folder(file)));
        let (case, unmet): (Arc<str>, Option<Arc<str>>) = (file.name().into(), unmet.map(Into::into));
        for (name, job) in jobs::of_case(file, runs, &plants, store) {
            match job {
                Job::Broken(mistakes) => self.add_broken(name, file, mistakes, store),
                job => self.push(name, case.clone(), unmet.clone(), job),
            }
        }
    }

    /// Only entries under the chosen path are looked at, and none of a case that is broken or ignored.
    fn add_stray_defects(&mut self, folder: &CaseFolder) -> Result<(), FolderError> {
        let chosen = folder.name();
        let live: HashSet<_> = self.tests.iter().map(|test| &test.name).collect();
        let unsure: HashSet<_> = self
            .tests
            .iter()
            .filter(|test| matches!(test.job, Job::Broken(_)) || test.unmet.is_some())
            .map(|test| &test.case)
            .collect();
        let is_stray = |name: &&String| {
            is_under(name, &chosen) && !live.contains(name) && !unsure.iter().any(|case| is_under(name, case))
        };
        let mut strays: Vec<_> = self.known.names().iter().filter(is_stray).cloned().collect();
        for file in folder.files_elsewhere(&strays)? {
            strays.retain(|name| !is_under(name, &file.name()));
        }
        if !strays.is_empty() {
            self.push(STRAY_DEFECTS_TEST.to_owned(), STRAY_DEFECTS_TEST.into(), None, Job::StrayDefects(strays));
        }
        Ok(())
    }

    fn add_orphans(&mut self) {
        let live: HashSet<_> = self.tests.iter().filter_map(Test::slot).map(|slot| slot.path.as_path()).collect();
        let orphaned =
            |path: &Path| !live.contains(path) && !path.parent().is_some_and(|folder| self.unknown.contains(folder));
        let mut orphans: Vec<_> = self.stores.iter().flat_map(|store| store.existing(orphaned)).collect();
        orphans.sort_by(|a, b| a.path.cmp(&b.path));
        orphans.dedup_by(|a, b| a.path == b.path);
        if !orphans.is_empty() {
            self.push(ORPHANS_TEST.to_owned(), ORPHANS_TEST.into(), None, Job::Orphans(orphans));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINT: &str = "rig: {bones: {a: {}}}\nexpect: [finite]";

    /// The tests under `chosen`, in a cases folder that has these files.
    fn find(files: &[(&str, &str)], chosen: &str) -> Vec<Test> {
        let project = tempfile::tempdir().unwrap();
        let cases = project.path().join("cases");
        for (name, text) in files {
            files::write_atomically(&cases.join(name), text.as_bytes()).unwrap();
        }
        let selection = Selection { paths: &[cases.join(chosen)], snapshots: None, exact: None };
        Suite::find(selection, &Extensions::default()).unwrap().tests
    }

    #[test]
    fn a_file_and_a_folder_of_one_name_leave_each_others_known_defects_alone() {
        let strays = |known: &str, chosen: &str| {
            let tests = find(&[("hero.yaml", POINT), ("hero/gait.yaml", POINT), ("_known.yaml", known)], chosen);
            tests.into_iter().find_map(|test| if let Job::StrayDefects(names) = test.job { Some(names) } else { None })
        };
        let live = "hero::finite: {value: 1}\nhero::gait::finite: {value: 1}\n";
        assert_eq!([strays(live, "hero.yaml"), strays(live, "hero")], [None, None]);
        assert_eq!(strays(&format!("{live}hero::gone: {{value: 1}}"), "hero.yaml").unwrap(), ["hero::gone"]);
    }

    #[test]
    fn exclude_never_leaves_a_case_without_a_test() {
        let unmet = "requires: {command: no-such-program}\nrig: $file\nexpect: [finite]\n\
                     matrix: {file: {glob: '*.glb'}, exclude: {file: 'a*'}}";
        let emptied = format!("{POINT}\nmatrix: {{exclude: [{{}}]}}");
        let tests = find(&[("emptied.yaml", &emptied), ("unmet.yaml", unmet)], "");
        let names: Vec<_> = tests.iter().map(|test| test.name.as_str()).collect();
        assert_eq!(names, ["emptied", "unmet::file=all::finite"]);
        assert!(matches!(tests[0].job, Job::Broken(_)) && tests[1].unmet.is_some());
    }
}
