//! `init --cargo`: makes `cargo test` run the cases.

use std::path::Path;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, value};

use crate::base::files::{self, Folder, Staged};
use crate::base::limits;
use crate::base::mistake::Mistake;

const MANIFEST: &str = "Cargo.toml";
const TARGET: &str = "motion";

/// Returns a line for each change. It changes nothing unless it can make them all.
pub fn add_harness(cases: &Path) -> Result<Vec<String>, Mistake> {
    let path = Path::new(MANIFEST);
    let before = files::read_text(path, &limits::YAML_BYTES)
        .map_err(|error| Mistake::new(error).help("run `rigprobe init --cargo` in the crate's own folder"))?;
    let mut manifest: DocumentMut = before.parse().map_err(|error| Mistake::new(format!("{MANIFEST}: {error}")))?;
    if !manifest.contains_key("package") {
        return Err(Mistake::new(format!("{MANIFEST} has no `[package]`")).help("in a workspace, run this in a member"));
    }
    let source = format!("tests/{TARGET}.rs");
    let existing = std::fs::read(&source).ok();
    if existing.as_ref().is_some_and(|bytes| !String::from_utf8_lossy(bytes).contains("rigprobe")) {
        return Err(Mistake::new(format!("{source} is already another test")).help("rename it, and try again"));
    }
    let (mut changes, mut edits) = (Vec::new(), Vec::new());
    let warning = checkout().map_or("", |_| ", by a `path` that holds only on this machine");
    changes.extend(
        add_dependency(&mut manifest)?.then(|| format!("the dev-dependency `rigprobe` to {MANIFEST}{warning}")),
    );
    changes.extend(add_target(&mut manifest)?.then(|| format!("the test `{TARGET}` to {MANIFEST}")));
    if !changes.is_empty() {
        let after = manifest.to_string();
        let after = if before.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after };
        edits.push((MANIFEST.to_owned(), after));
    }
    if existing.is_none() {
        let cases = files::with_slashes(cases);
        let main = format!("fn main() -> std::process::ExitCode {{\n    rigprobe::Harness::new({cases:?}).run()\n}}\n");
        edits.push((source.clone(), main));
        changes.push(source);
    }
    Folder::named(".".as_ref()).stage(&edits).and_then(Staged::commit).map_err(Mistake::new)?;
    Ok(changes)
}

/// A binary that was built from a checkout may be of a version that no registry has.
fn checkout() -> Option<&'static Path> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR"))).filter(|folder| folder.join(".git").exists())
}

fn add_dependency(manifest: &mut DocumentMut) -> Result<bool, Mistake> {
    let has = |table: &str| manifest.get(table).and_then(|table| table.get("rigprobe")).is_some();
    if has("dependencies") || has("dev-dependencies") {
        return Ok(false);
    }
    let mut dependency = InlineTable::new();
    dependency.insert("version", env!("CARGO_PKG_VERSION").into());
    if let Some(checkout) = checkout() {
        dependency.insert("path", files::with_slashes(checkout).into());
    }
    dependency.insert("default-features", false.into());
    dependency.insert("features", Array::from_iter(["draco", "fbx", "meshopt", "spine"]).into());
    let table = manifest.entry("dev-dependencies").or_insert(Item::Table(Table::new())).as_table_like_mut();
    let table = table.ok_or_else(|| Mistake::new(format!("`dev-dependencies` in {MANIFEST} is not a table")))?;
    table.insert("rigprobe", value(dependency));
    Ok(true)
}

fn add_target(manifest: &mut DocumentMut) -> Result<bool, Mistake> {
    let tests = manifest.entry("test").or_insert(Item::ArrayOfTables(ArrayOfTables::new())).as_array_of_tables_mut();
    let tests = tests.ok_or_else(|| Mistake::new(format!("write the tests in {MANIFEST} as `[[test]]` tables")))?;
    if let Some(test) = tests.iter().find(|test| test.get("name").and_then(Item::as_str) == Some(TARGET)) {
        return match test.get("harness").and_then(Item::as_bool) {
            Some(false) => Ok(false),
            _ => Err(Mistake::new(format!("{MANIFEST} already has another test called `{TARGET}`"))),
        };
    }
    tests.push(Table::from_iter([("name", value(TARGET)), ("harness", value(false))]));
    Ok(true)
}
