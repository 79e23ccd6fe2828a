//! Imports point one way, and each named crate stays in its module.

use std::collections::{HashMap, HashSet};

use crate::support::REPOSITORY;

/// Each source file's top module, its path and its text.
fn sources() -> Vec<(String, String, String)> {
    let root = format!("{REPOSITORY}/src");
    let files = walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let describe = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (path.split(['/', '.']).next().unwrap().to_owned(), path, std::fs::read_to_string(entry.path()).unwrap())
    };
    files.map(describe).collect()
}

#[test]
fn a_module_imports_only_those_declared_before_it() {
    let lib = include_str!("../../src/lib.rs");
    let order: Vec<_> = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let rank = |module: &str| order.iter().position(|known| *known == module);
    assert_eq!(rank("base"), Some(0));
    for (module, path, text) in sources().into_iter().filter(|(module, ..)| rank(module).is_some()) {
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for import in code.split("crate::").skip(1).filter_map(|rest| rest.split([':', ';']).next()) {
            assert!(rank(import).is_some() && rank(import) <= rank(&module), "{path} imports {import}");
            assert!(module != "probe" || import != "engine", "{path}: a probe never sees an engine");
        }
    }
}

#[test]
fn the_files_of_the_runner_import_each_other_in_no_circle() {
    let words = |text: &str| -> Vec<String> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_owned).collect()
    };
    // The file behind each name that `run` declares or hands on.
    let mut homes = HashMap::new();
    for line in include_str!("../../src/run/mod.rs").lines().filter(|line| line.ends_with(';')) {
        let names = words(line).into_iter().filter(|word| !["", "pub", "mod", "use"].contains(&&**word));
        let names: Vec<_> = names.collect();
        homes.extend(names.iter().map(|name| (name.clone(), names[0].clone())));
    }
    let mut imports: HashMap<String, HashSet<String>> = HashMap::new();
    for (_, path, text) in sources().into_iter().filter(|(module, path, _)| module == "run" && path != "run/mod.rs") {
        let (file, text) = (words(&path).swap_remove(1), text.split("#[cfg(test)]").next().unwrap());
        let paths = ["super::", "crate::run::"].into_iter().flat_map(|start| text.split(start).skip(1));
        let names = paths.flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => words(list.split('}').next().unwrap()),
            None => words(rest.lines().next().unwrap())[..1].to_vec(),
        });
        let others = names.filter_map(|name| homes.get(&name).cloned()).filter(|home| *home != file);
        imports.entry(file.clone()).or_default().extend(others);
    }
    assert!(imports["pool"].contains("batch"));
    while let Some(leaf) = imports.keys().find(|file| imports[*file].iter().all(|other| !imports.contains_key(other))) {
        imports.remove(&leaf.clone());
    }
    assert!(imports.is_empty(), "{imports:#?}");
}

#[test]
fn one_module_each_uses_serde_yaml_insta_and_libtest_mimic() {
    for (_, path, text) in sources() {
        for (name, home) in [("serde_yaml::", "base/yaml/"), ("insta::", "snapshot/"), ("libtest_mimic::", "harness")] {
            assert!(!text.contains(name) || path.starts_with(home), "{path} uses {name}");
        }
    }
}

#[test]
fn only_the_model_and_the_spine_code_ask_whether_a_rig_is_from_spine() {
    let homes = ["rig/", "format/mod.rs", "format/spine/", "author/keys.rs", "author/spec.rs", "engine/spine/"];
    for (_, path, text) in sources().into_iter().filter(|(_, path, _)| path.ends_with(".rs")) {
        let reads_it = text.split(".spine").skip(1).any(|after| !after.starts_with('_'));
        assert!(!reads_it || homes.iter().any(|home| path.starts_with(home)), "{path} reads `.spine`");
    }
}
