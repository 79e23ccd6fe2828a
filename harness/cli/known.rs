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
