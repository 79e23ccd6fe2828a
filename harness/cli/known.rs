//! Known defects may only get better.

use crate::support::Project;

/// The foot's length changes by `stretch`.
fn stretch(project: &Project, stretch: &str) {
    let rig = "rig: {bones: {hips: {}, foot: {parent: hips, at: [1m, 0, 0]}}}";
    let schedule = format!("schedule: {{duration: 1s, drive: {{foot.at.x: 1m + t / s * {stretch}}}}}");
    project.write("cases/case.yaml", format!("{rig}\n{schedule}\nexpect: [bone_length, finite]"));
}

fn recorded() -> Project {
    let project = Project::new();
    stretch(&project, "20cm");
    project.rigprobe("run").expect(1, "1 failed");
    project.rigprobe("run --record-known").expect(0, "");
    project
}

#[test]
fn a_recorded_defect_passes_until_it_gets_worse() {
    let project = recorded();
    let verdicts = project.rigprobe("run --format json").expect(0, "").json();
    assert_eq!([&verdicts[0]["known"], &verdicts[1]["known"]], [true, false]);
    let before = project.read("cases/_known.yaml");
    stretch(&project, "21cm");
    project.rigprobe("run").expect(1, "got worse");
    project.rigprobe("run --record-known").expect(1, "got worse");
    assert_eq!(project.read("cases/_known.yaml"), before);
}

#[test]
fn recording_tightens_a_value_and_keeps_what_people_wrote() {
    let project = recorded();
    project.write(
        "cases/_known.yaml",
        "# top\ncase::bone_length:\n  value: 0.2 # see ticket 12\n  reason: 'rubber legs #2'\n# end\n",
    );
    stretch(&project, "10cm");
    project.rigprobe("run --record-known").expect(0, "");
    let known = project.read("cases/_known.yaml");
    assert!(known.contains("# see ticket 12") && known.ends_with("rubber legs #2\"\n# end\n"), "{known}");
    assert_eq!(known.matches("#2").count(), 1, "{known}");
    stretch(&project, "15cm");
    project.rigprobe("run").expect(1, "got worse");
}

#[test]
fn a_fixed_defect_must_be_struck_off() {
    let project = recorded();
    stretch(&project, "0cm");
    project.rigprobe("run").expect(1, "is fixed");
    project.rigprobe("run --record-known").expect(0, "");
    assert!(!project.read("cases/_known.yaml").contains("bone_length"));
}

#[test]
fn an_entry_needs_a_test() {
    let project = recorded();
    project.replace("cases/case.yaml", "bone_length, ", "");
    project.rigprobe("run").expect(1, "case::bone_length");
    project.rigprobe("run --record-known").expect(0, "");
    project.rigprobe("run").expect(0, "");
}

#[test]
fn too_high_is_not_the_same_defect_as_too_low() {
    let project = Project::new();
    stretch(&project, "10cm");
    project.replace("cases/case.yaml", "bone_length", "bone_length: {min: 20%, max: 30%}");
    project.rigprobe("run --record-known").expect(0, "");
    project.replace("cases/case.yaml", "10cm", "35cm");
    project.rigprobe("run").expect(1, "got worse");
}

/// Two planted feet slide by these lengths, and the hand is this high at frames 6 and 12 on its way up.
fn faults([left, right]: [&str; 2], [early, late]: [&str; 2]) -> String {
    let drives = format!(
        "foot.L.at.z: {{0s: 0, 1s: {left}}}, foot.R.at.z: {{0s: 0, 1s: {right}}}, \
         hand.at.y: {{0f: 0, 5f: 5cm, 6f: {early}, 7f: 7cm, 11f: 11cm, 12f: {late}, 13f: 13cm, 24f: 24cm}}"
    );
    format!(
        "rig: {{bones: {{foot.L: {{}}, foot.R: {{at: [0.3, 0, 0]}}, hand: {{at: [1, 0, 0]}}}}}}\n\
         schedule: {{fps: 24, drive: {{{drives}}}}}\nexpect: [foot_slip: {{contacts: [0s, 1s]}}, pops: {{bones: hand}}]"
    )
}

#[test]
fn a_defect_excuses_only_its_own_bone_place_and_size() {
    let project = Project::with_case(&faults(["90mm", "0"], ["6cm", "40cm"]));
    project.rigprobe("run --record-known").expect(0, "");
    let recorded = project.read("cases/_known.yaml");
    for (feet, hand, status, note, when_recording) in [
        (["90mm", "85mm"], ["6cm", "40cm"], 1, "the fault of `foot.R` from 0 s to 1 s is new", 0),
        (["0", "85mm"], ["6cm", "40cm"], 1, "`foot.R`", 0),
        (["90mm", "0"], ["6cm", "40m"], 1, "got worse", 1),
        (["90mm", "0"], ["30cm", "12cm"], 1, "is new", 0),
        (["50mm", "0"], ["6cm", "30cm"], 0, "2 passed", 0),
    ] {
        project.write("cases/_known.yaml", &recorded);
        project.write("cases/case.yaml", faults(feet, hand));
        project.rigprobe("run").expect(status, note);
        project.rigprobe("run --record-known").expect(when_recording, "");
        project.rigprobe("run").expect(when_recording, "");
    }
    project.write("cases/case.yaml", faults(["50mm", "0"], ["6cm", "40cm"]));
    project.rigprobe("run").expect(1, "got worse");
}

#[test]
fn an_entry_of_version_1_still_holds_and_is_given_its_places() {
    let project = Project::with_case(&faults(["90mm", "0"], ["6cm", "12cm"]));
    project.write("cases/_known.yaml", "\"case::foot_slip\":\n  value: 0.09\n  reason: \"ice\"\n");
    project.rigprobe("run").expect(0, "2 passed");
    project.rigprobe("run --record-known").expect(0, "1 change");
    assert!(project.read("cases/_known.yaml").contains("ice"));
    project.write("cases/case.yaml", faults(["90mm", "85mm"], ["6cm", "12cm"]));
    project.rigprobe("run").expect(1, "is new");
}

#[test]
fn every_probes_defect_can_be_recorded_and_then_holds() {
    let project = super::explain::faulty_examples();
    project.rigprobe("run --record-known").expect(1, "1 failed");
    let recorded = project.read("cases/_known.yaml");
    let failed: Vec<_> = project.verdicts().into_iter().filter(|verdict| verdict["known"] != true).collect();
    assert!(failed.len() == 1 && failed[0]["probe"] == "snapshot", "{failed:?}");
    project.rigprobe("run --record-known").expect(1, "1 failed");
    assert_eq!(project.read("cases/_known.yaml"), recorded);
}

#[test]
fn runs_that_record_at_once_lose_nothing() {
    let project = Project::new();
    let names = ["a", "b", "c", "d"];
    for name in names {
        let case = "rig: {bones: {ball: {}}}\nmatrix: {n: {from: 1, to: 300}}\nexpect: [assert: pos(ball).y > $n]";
        project.write(&format!("cases/{name}.yaml"), case);
    }
    std::thread::scope(|scope| {
        for name in names {
            let project = &project;
            scope.spawn(move || project.rigprobe(&format!("run cases/{name}.yaml --record-known")).expect(0, ""));
        }
    });
    project.rigprobe("run").expect(0, "1200 passed");
}

#[test]
fn any_name_can_be_recorded() {
    for name in ["a\\u2028b", "a\\u0085b", "a\\u009fb", "a\\ufeffb", "a: \\\"#b", &"long".repeat(300)] {
        let project = Project::with_case(&format!(
            "matrix: {{bone: [\"{name}\"]}}\nrig: {{bones: {{$bone: {{}}}}}}\nexpect: [stays_within: {{region: {{x: [1, 2]}}}}]"
        ));
        project.rigprobe("run --record-known").expect(0, "1 change");
        project.replace("cases/case.yaml", "[1, 2]", "[0.5, 2]");
        project.rigprobe("run --record-known").expect(0, "1 change");
        project.rigprobe("run").expect(0, "1 passed");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_recorded_through_a_linked_folder_of_cases() {
    let project = Project::new();
    stretch(&project, "20cm");
    std::fs::rename(project.path("cases"), project.path("art")).unwrap();
    std::os::unix::fs::symlink("art", project.path("cases")).unwrap();
    project.rigprobe("run --record-known").expect(2, "link");
    assert!(!project.path("art/_known.yaml").exists());
}
