//! rigprobe is a dev-dependency in other people's workspaces, and must stop none of them from resolving.

use toml_edit::{DocumentMut, Item, TableLike};

use crate::support::Project;

/// Each dependency's name and version requirement, from every table that has them.
fn requirements(table: &dyn TableLike) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (key, inner) in table.iter().filter_map(|(key, item)| Some((key, item.as_table_like()?))) {
        if key.ends_with("dependencies") {
            let requirement = |item: &Item| Some(item.get("version").unwrap_or(item).as_str()?.to_owned());
            found.extend(inner.iter().filter_map(|(name, item)| Some((name.to_owned(), requirement(item)?))));
        } else {
            found.extend(requirements(inner));
        }
    }
    found
}

#[test]
fn no_dependency_is_capped() {
    let project = Project::with_case("rig: {bones: {a: {}}}\nschedule: {steps: 2}\nexpect: [finite]");
    project.write("Cargo.toml", "[package]\nname = 'game'\n");
    project.rigprobe("init --cargo").expect(0, "the dev-dependency");
    let ours = [include_str!("../../Cargo.toml"), include_str!("../../adapters/rust/Cargo.toml")];
    for manifest in ours.into_iter().chain([&*project.read("Cargo.toml")]) {
        let found = requirements(manifest.parse::<DocumentMut>().unwrap().as_table());
        assert!(!found.is_empty(), "{manifest}");
        for (name, requirement) in found {
            // A bare version admits every later one that Cargo would have to unify with it.
            let is_bare = requirement.split('.').all(|number| number.parse::<u32>().is_ok());
            assert!(is_bare, "`{name} = {requirement:?}` is not a bare version");
        }
    }
}
