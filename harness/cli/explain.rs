//! `rigprobe explain`, and the reference that it writes. `manual.rs` runs the examples that pass.

use super::manual::{blocks, project_of};
use crate::support::{Project, REPOSITORY};

/// This fails, and names the probe, if one lacks its row in the manual or its example.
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
    assert_eq!(cases.len(), faults.len());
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
    foot_slip.expect(0, "Contacts are found by height").expect(0, "the bone that the feet stand on").expect(0, "eased");
    project.rigprobe("explain foot_silp").expect(2, "did you mean `foot_slip`?");
}
