//! The probes that a case can name, each with what it says of itself.

use schemars::SchemaGenerator;
use walkdir::WalkDir;

use crate::base::mistake::Mistake;
use crate::base::yaml;
use crate::case::{SNAPSHOT, SnapshotSpec};
use crate::cli::Project;
use crate::probe::{self, Definition, Documentation, Family, KINDS, Kind, SHIPPED};

pub type Entry = (String, Documentation);

/// In the order of their names.
pub fn built_in(generator: &mut SchemaGenerator) -> Result<Vec<Entry>, Mistake> {
    let mut probes = in_rust(KINDS, generator);
    probes.push((SNAPSHOT.to_owned(), Documentation::of::<SnapshotSpec>(generator)));
    for &(name, _) in SHIPPED {
        let documentation = probe::shipped(name).transpose()?.map(|definition| definition.documentation(generator));
        probes.extend(documentation.map(|own| (name.to_owned(), Documentation { family: Family::Timing, ..own })));
    }
    probes.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(probes)
}

/// Those that the project adds, in Rust and in YAML. A file with a mistake is left for a run to report.
pub fn of_project(project: &Project, generator: &mut SchemaGenerator) -> Vec<Entry> {
    let mut probes = in_rust(&project.extensions.probes, generator);
    probes.extend(WalkDir::new(&project.cases).sort_by_file_name().into_iter().flatten().filter_map(|file| {
        let name = file.path().file_stem()?.to_str()?.strip_suffix(".probe")?;
        let definition: Definition = yaml::read(file.path()).and_then(|node| node.parse()).ok()?;
        Some((name.to_owned(), definition.documentation(generator)))
    }));
    probes
}

fn in_rust(kinds: &[Kind], generator: &mut SchemaGenerator) -> Vec<Entry> {
    kinds.iter().map(|kind| (kind.name.to_owned(), (kind.documentation)(generator))).collect()
}
