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

/// Two samples in 2D. `arm` stays at the origin, and `foot` has the poses given.
fn flat(foot: [&str; 2], case: &str) -> Project {
    let project = Project::with_case(&format!("engine: {{recorded: run.jsonl}}\n{case}"));
    let channels = r#""channels":{"blinkL":0,"blinkR":7}"#;
    let samples = [0, 1].map(|t| format!(r#"{{"t":{t},"world":[[1,0,0,1,0,0],{}],{channels}}}"#, foot[t]));
    let header = r#"{"trace":1,"space":"2d","bones":["arm","foot"]}"#;
    project.write("cases/run.jsonl", format!("{header}\n{}", samples.join("\n")));
    project
}

const LIFTED: [&str; 2] = ["[1,0,0,1,0,0]", "[1,0,0,1,0,1]"];

#[test]
fn every_match_of_a_pattern_is_judged_against_the_limits_in_force() {
    flat(LIFTED, "expect:\n- assert: channel('blink*') <= 1").rigprobe("run").expect(1, "is false");
    for (limits, worst) in [("min: 2cm", 0.0), ("max: 2cm", 1.0), ("min: 2cm, max: 2m", 0.0)] {
        let project = flat(LIFTED, &format!("expect: [lift: {{bone: '*', {limits}}}]"));
        project.write("cases/lift.probe.yaml", "params: {bone: bone}\nvalue: pos(bone).y\nreduce: range");
        assert_eq!(project.rigprobe("run --format json").expect(1, "").json()[0]["value"], worst);
    }
}

#[test]
fn a_missing_bone_hides_nothing() {
    flat(["null", r#"[1,0,0,1,0,"NaN"]"#], "expect: [finite]").rigprobe("run").expect(1, "`foot`");
    flat(["null", LIFTED[1]], "expect:\n- assert: pos('*').y >= 0").rigprobe("run").expect(1, "`foot` is null");
    flat(LIFTED, "rig: {bones: {tail: {}}}\nexpect: [finite]").rigprobe("run").expect(2, "none of the rig's bones");
    let rig = "rig: {bones: {arm: {tip: [0, -1, 0]}, foot: {parent: arm}, extra: {}}}";
    flat(LIFTED, &format!("{rig}\nexpect:\n- assert: tip(arm).y == -1m")).rigprobe("run").expect(0, "");
}

#[test]
fn the_left_of_and_and_or_guards_the_right() {
    for claim in ["t == 0 or pos(foot).y / t == 1m/s", "not (t > 0 and pos(foot).y / t < 1m/s)"] {
        flat(LIFTED, &format!("expect:\n- assert: {claim}")).rigprobe("run").expect(0, "");
    }
    flat(LIFTED, "expect:\n- assert: pos(foot).y < 5%").rigprobe("run").expect(2, "`%` is ambiguous");
}
