//! Traces as engines, and probes written in YAML.

use crate::support::Project;

fn recording() -> (Project, String) {
    let project = Project::with_case("rig: walk_good.glb\nexpect: [finite]");
    project.add_scene("walk_good");
    let trace = project.rigprobe("trace cases/case.yaml").stdout;
    project.replace("cases/case.yaml", "finite", "matches: {engine: {recorded: walk.jsonl}}");
    (project, trace)
}

#[test]
fn a_trace_reads_back_to_the_bit_however_it_was_saved() {
    let (project, trace) = recording();
    for saved in [trace.clone(), format!("\u{feff}{}\r\n", trace.replace('\n', "\r\n")), trace.trim_end().to_owned()] {
        project.write("cases/walk.jsonl", saved);
        project.rigprobe("run").expect(0, "1 passed");
    }
}

#[test]
fn a_cut_trace_is_refused_at_its_line() {
    let (project, trace) = recording();
    project.write("cases/walk.jsonl", &trace[..trace.len() - 20]);
    project.rigprobe("run").expect(2, &format!("{}", trace.lines().count()));
}

#[test]
fn written_probes_refuse_a_bone_that_is_not_there() {
    let expect = "[assert: {that: pos(tail).y > 0, fails: true}, height: {bone: tail, max: 1m}]";
    let project =
        Project::with_case(&format!("rig: {{bones: {{ball: {{}}}}}}\nschedule: {{duration: 1s}}\nexpect: {expect}"));
    project.write("cases/height.probe.yaml", "params: {bone: bone}\nvalue: pos(bone).y");
    let verdicts = project.rigprobe("run --format json").expect(1, "").json();
    assert_eq!(verdicts.len(), 2);
    assert!(verdicts.iter().all(|verdict| verdict["message"].as_str().unwrap().starts_with("no evidence")));
}
