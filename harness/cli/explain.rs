//! `rigprobe explain`, and the reference that it writes. `manual.rs` runs the examples that pass.

use super::manual::{blocks, project_of};
use crate::support::{Project, REPOSITORY};

fn reference() -> String {
    Project::new().rigprobe("explain --markdown").expect(0, "## finite").stdout.replace('\r', "")
}

#[test]
fn the_reference_is_current() {
    let stored = std::fs::read_to_string(format!("{REPOSITORY}/docs/reference.md")).unwrap().replace('\r', "");
    assert!(stored == reference(), "run `cargo run -- explain --markdown > docs/reference.md`");
}

/// Every probe's example, with its fault.
pub fn faulty_examples() -> Project {
    let page = reference();
    let project = project_of(&page);
    project.rigprobe("run cases/snapshot.yaml --update").expect(0, "1 passed");
    let (cases, faults) = (blocks(&page, "yaml"), blocks(&page, "diff"));
    let probes = page.matches("\n## ").count();
    assert_eq!([cases.len(), faults.len()], [probes; 2], "a probe has no example");
    for (case, fault) in cases.iter().zip(faults) {
        for [sound, faulty] in fault.lines().collect::<Vec<_>>().as_chunks().0 {
            project.replace(&case.lines().next().unwrap()[2..], &sound[1..], &faulty[1..]);
        }
    }
    project
}

#[test]
fn each_example_measures_a_violation_once_it_has_its_fault() {
    let verdicts = faulty_examples().verdicts();
    assert_eq!(verdicts.len(), blocks(&reference(), "yaml").len());
    for verdict in verdicts {
        assert!(verdict["name"].as_str().unwrap().starts_with(&format!("{}::", verdict["probe"].as_str().unwrap())));
        assert!(verdict["outcome"] == "failed" && !verdict["value"].is_null(), "{verdict:#}");
    }
}

#[test]
fn explain_lists_describes_and_suggests() {
    let project = Project::new();
    project.rigprobe("explain").expect(0, "largest drift of a standing foot").expect(0, "eye_darts");
    let foot_slip = project.rigprobe("explain foot_slip");
    foot_slip.expect(0, "Contacts are found by height").expect(0, "The bone that the feet stand on").expect(0, "eased");
    project.rigprobe("explain foot_silp").expect(2, "did you mean `foot_slip`?");
}

#[test]
fn a_probe_in_yaml_explains_itself_from_its_keys() {
    let project = Project::new();
    let probe = "{about: the height, params: {foot: bone, least: 2cm}, value: pos(foot).y, reduce: range, min: $least}";
    project.write("cases/legs/lift.probe.yaml", probe);
    project.rigprobe("explain").expect(0, "Measures the height.");
    let lift = project.rigprobe("explain lift");
    lift.expect(0, "at least `$least`").expect(0, "the range of `pos(foot).y`").expect(0, "The default is `2cm`.");
    assert!(!project.rigprobe("explain --markdown").stdout.contains("## lift"));
}
