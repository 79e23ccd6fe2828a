//! `rigprobe run --watch`: reruns the cases whose files have changed.
//!
//! It polls, which works alike on every system and on network drives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::scope::Scope;
use super::{CliError, Project, Status, report_error};
use crate::base::files;
use crate::base::text::counted;
use crate::base::yaml::{self, Kind, Node};
use crate::case::{CaseFile, CaseFolder, Check, is_yaml};
use crate::report::style::LABEL;
use crate::run::{Suite, Test};

const PAUSE: Duration = Duration::from_millis(250);

/// Each file's time and length, if it is there.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

/// Returns only if a path is wrong at the start, or the output cannot be written.
pub fn execute(
    scope: &Scope,
    project: &Project,
    run: impl Fn(Suite) -> Result<Status, CliError>,
) -> Result<Status, CliError> {
    let folders: Result<Vec<_>, _> = scope.paths(project).iter().map(|path| CaseFolder::of(path)).collect();
    let folders = folders.map_err(|error| CliError::Call(error.to_string()))?;
    let mut known: BTreeMap<String, Stamps> = BTreeMap::new();
    let mut is_first = true;
    loop {
        // Stamped before anything is read, so that a change during the run is not lost.
        let mut watched = stamps(folders.iter().flat_map(folders_and_yaml));
        let outcome = scope.chosen(project).and_then(|mut suite| {
            let inputs = inputs(&suite, &folders, &watched);
            suite.tests.retain(|test| is_first || inputs.get(&*test.case) != known.get(&*test.case));
            known = inputs;
            watched.extend(known.values().flatten().map(|(path, stamp)| (path.clone(), *stamp)));
            // A new file there may match a glob, or be the one that a case lacks.
            let above: BTreeSet<_> = known.values().flatten().filter_map(|(path, _)| path.parent()).collect();
            watched.extend(stamps(above.into_iter().map(Path::to_owned)));
            (!suite.tests.is_empty()).then(|| run(suite)).transpose()
        });
        let was_quiet = matches!(outcome, Ok(None));
        match outcome {
            Err(error @ CliError::Output(_)) => return Err(error),
            Err(error) => report_error(error),
            Ok(_) => {}
        }
        if !was_quiet {
            anstream::eprintln!("{LABEL}Watching {}; Ctrl-C stops.{LABEL:#}\n", counted(known.len(), "case"));
        }
        is_first = false;
        wait_for_change(&watched);
    }
}

/// Returns once the files differ and have been still for a moment, as an exporter writes in parts.
fn wait_for_change(watched: &Stamps) {
    let mut before = watched.clone();
    loop {
        std::thread::sleep(PAUSE);
        let now = stamps(watched.keys().cloned());
        if now == before && now != *watched {
            return;
        }
        before = now;
    }
}

fn folders_and_yaml(folder: &CaseFolder) -> Vec<PathBuf> {
    let is_own = |entry: &walkdir::DirEntry| entry.depth() == 0 || !files::is_foreign(entry.path());
    let entries = WalkDir::new(&folder.top).into_iter().filter_entry(is_own).flatten();
    entries.filter(|entry| entry.file_type().is_dir() || is_yaml(entry.path())).map(|entry| entry.into_path()).collect()
}

/// The files that each case reads, by its name. `earlier` holds stamps from before the suite was loaded.
fn inputs(suite: &Suite, folders: &[CaseFolder], earlier: &Stamps) -> BTreeMap<String, Stamps> {
    let mut paths: BTreeMap<String, BTreeSet<PathBuf>> = BTreeMap::new();
    for case in folders.iter().flat_map(|folder| folder.files(None).unwrap_or_default()) {
        let shared = earlier.keys().filter(|path| is_shared_with(&case, path)).cloned();
        paths.insert(case.name(), shared.chain([case.path.clone()]).collect());
    }
    let chosen: BTreeSet<_> = suite.tests.iter().map(|test| &*test.case).collect();
    paths.retain(|name, _| chosen.contains(name.as_str()));
    for test in &suite.tests {
        if let Some(paths) = paths.get_mut(&*test.case) {
            paths.extend(rig_files(test));
        }
    }
    let mut named = BTreeMap::new();
    let mut follow = |mut all: BTreeSet<PathBuf>| {
        let mut waiting: Vec<_> = all.iter().cloned().collect();
        while let Some(path) = waiting.pop() {
            let next = named.entry(path).or_insert_with_key(|path: &PathBuf| files_named_in(path));
            waiting.extend(next.iter().filter(|&path| all.insert(path.clone())).cloned());
        }
        let mut stamps = stamps(all);
        for (path, stamp) in stamps.iter_mut() {
            *stamp = earlier.get(path).copied().unwrap_or(*stamp);
        }
        stamps
    };
    paths.into_iter().map(|(name, paths)| (name, follow(paths))).collect()
}

/// Defaults, known defects and probes, in the case's folder or above.
fn is_shared_with(case: &CaseFile, path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    (["_defaults", "_known"].contains(&&*stem) || stem.ends_with(".probe"))
        && case.folders().any(|folder| Some(folder) == path.parent())
}

/// With globs and variables worked out.
fn rig_files(test: &Test) -> Vec<PathBuf> {
    let mut setups: Vec<_> = test.plan().map(|plan| &plan.setup).into_iter().collect();
    if let Some(Check::Measure(measure)) = test.expectation().map(|expectation| &expectation.check) {
        setups.extend(measure.variant.as_deref());
        setups.extend(measure.versus.iter().flat_map(|versus| &versus.setups).map(|(setup, _)| setup));
    }
    setups.iter().filter_map(|setup| setup.rig.as_ref()?.file()).map(|path| files::absolute(&path)).collect()
}

/// Whatever text in a YAML or glTF file is the path of a file: a rig, a buffer, a sound, a recording or an adapter.
fn files_named_in(path: &Path) -> Vec<PathBuf> {
    let is_gltf = files::extension(path) == "gltf";
    let buffers = || yaml::read_json(path).ok()?.get("buffers").cloned();
    let document = if is_gltf { buffers() } else { is_yaml(path).then(|| yaml::read(path).ok()).flatten() };
    let (mut waiting, mut found): (Vec<&Node>, _) = (document.iter().collect(), Vec::new());
    while let Some(node) = waiting.pop() {
        match &node.kind {
            Kind::List(items) => waiting.extend(items.iter()),
            Kind::Map(entries) => waiting.extend(entries.iter().map(|(_, value)| value)),
            _ => found.extend(node.as_text().filter(|text| text.contains('.')).map(|text| match is_gltf {
                true => node.origin.resolve(&percent_encoding::percent_decode_str(text).decode_utf8_lossy()),
                false => node.origin.resolve(text),
            })),
        }
    }
    // A file that is missing may come back. `foot.L` and `0.5s` never will.
    let is_suffix = |suffix: &std::ffi::OsStr| suffix.len() > 1 && suffix.as_encoded_bytes()[0].is_ascii_alphabetic();
    let is_awaited = |path: &Path| !path.exists() && path.extension().is_some_and(is_suffix);
    found.into_iter().filter(|path| path.is_file() || is_awaited(path)).map(|path| files::absolute(&path)).collect()
}
