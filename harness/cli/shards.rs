//! Shards cover every test once, and their results merge into the report of one run.

use std::collections::BTreeSet;

use crate::support::Project;

/// 14 runs of three tests. Those that end at 1 fail `loop_seam`, and no snapshot exists.
const CASE: &str = "
matrix: { n: [1, 2, 3, 4, 5, 6, 7], end: [0, 1] }
rig: { bones: { a: {} }, clips: { go: { a.at.x: { 0s: 0, 0.1s: $end } } } }
expect: [finite, loop_seam, snapshot]
";

fn new_project() -> Project {
    let project = Project::with_case(CASE);
    project.write("cases/art.yaml", "requires: {env: NO_SUCH_ART}\nrig: ${env.NO_SUCH_ART}/a.glb\nexpect: [finite]");
    project.write(
        "snapshots/gone/snapshot.snap",
        "---\nsource: cases/gone.yaml\n---\nrigprobe snapshot 1\ntest gone::snapshot\n\ntext\n",
    );
    project
}

/// Starts a process for each shard at once, and keeps their results as `1.jsonl` and so on.
fn run_shards(project: &Project, count: usize) {
    std::thread::scope(|scope| {
        for number in 1..=count {
            scope.spawn(move || {
                let output = project.rigprobe(&format!("run --shard {number}/{count} --format json"));
                project.write(&format!("{number}.jsonl"), output.stdout);
            });
        }
    });
}

#[test]
fn every_test_is_in_one_shard_and_a_run_is_never_split() {
    let project = Project::with_case(CASE);
    let all = project.rigprobe("list").stdout;
    for count in [1, 2, 5, 16] {
        let list = |number| project.rigprobe(&format!("list --shard {number}/{count}")).expect(0, "").stdout;
        let shards: Vec<_> = (1..=count).map(list).collect();
        let mut names: Vec<_> = shards.iter().flat_map(|shard| shard.lines()).collect();
        names.sort_by_key(|name| all.find(name));
        assert_eq!(names, all.lines().collect::<Vec<_>>());
        for shard in &shards {
            let runs: BTreeSet<_> = shard.lines().map(|name| name.rsplit_once("::").unwrap().0).collect();
            assert_eq!(shard.lines().count(), 3 * runs.len());
            assert!((14 / count..=14_usize.div_ceil(count)).contains(&runs.len()));
            assert!(count != 2 || shard.contains("end=0") && shard.contains("end=1"), "a shard is not one column");
        }
    }
}

#[test]
fn merged_shards_give_the_report_of_one_run_in_every_format() {
    let project = new_project();
    project.write("cases/wrong.yaml", "rigg: a.glb");
    run_shards(&project, 3);
    for format in ["pretty", "json", "junit", "markdown", "github"] {
        let whole = project.rigprobe(&format!("run --format {format}")).expect(2, "case::n=1::end=1::loop_seam");
        let merged = project.rigprobe(&format!("merge 3.jsonl 1.jsonl 2.jsonl --format {format}")).expect(2, "");
        assert_eq!(merged.stdout, whole.stdout);
    }
}

#[test]
fn an_empty_shard_passes_and_merges() {
    let project = Project::with_case("rig: {bones: {a: {}}}\nschedule: {steps: 2}\nexpect: [finite]");
    run_shards(&project, 2);
    for number in 1..=2 {
        project.rigprobe(&format!("run --shard {number}/2")).expect(0, "0 failed");
    }
    project.rigprobe("merge 1.jsonl 2.jsonl").expect(0, "1 passed, 0 failed");
}

#[test]
fn merge_refuses_what_is_not_the_whole_suite_once() {
    let project = new_project();
    run_shards(&project, 3);
    let third = project.read("3.jsonl");
    project.write("short.jsonl", third.split_once('\n').unwrap().1);
    project.write("torn.jsonl", &third[..40]);
    project.write("empty.jsonl", "");
    project.write("text.jsonl", "3 passed");
    project.write("edited.jsonl", third.replace(r#""outcome":"failed""#, r#""outcome":"passed""#));
    project.write("of4.jsonl", project.rigprobe("run --shard 3/4 --format json").stdout);
    project.write("whole.jsonl", project.rigprobe("run --format json").stdout);
    project.replace("cases/case.yaml", "6, 7]", "6, 8]");
    project.write("later.jsonl", project.rigprobe("run --shard 3/3 --format json").stdout);
    for (last, refusal) in [
        ("", "of 44 tests are here: shard 3/3 is missing"),
        ("empty.jsonl", "shard 3/3 is missing"),
        ("3.jsonl 2.jsonl", "shard 2/3 is repeated"),
        ("short.jsonl", "only 43 of 44 tests are here: a shard stopped before its end"),
        ("torn.jsonl", "torn.jsonl:1 is not a line of `rigprobe run --format json`: it is cut short"),
        ("text.jsonl", "text.jsonl:1 is not a line"),
        ("edited.jsonl", "contradict"),
        ("of4.jsonl", "1.jsonl and of4.jsonl are not shards of one suite"),
        ("later.jsonl", "not shards of one suite"),
        ("whole.jsonl", "not shards of one suite"),
        ("none.jsonl", "there is no such file"),
    ] {
        assert_eq!(project.rigprobe(&format!("merge 1.jsonl 2.jsonl {last}")).expect(2, refusal).stdout, "");
    }
    project.rigprobe("merge empty.jsonl").expect(2, "no results");
    project.rigprobe("merge whole.jsonl whole.jsonl").expect(2, "the test `art::finite` is repeated");
    project.rigprobe("merge whole.jsonl").expect(1, "21 passed, 22 failed, 1 ignored");

    // As PowerShell's `>` saves it.
    let wide = format!("\u{feff}{}", third.replace('\n', "\r\n"));
    project.write("3.jsonl", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.rigprobe("merge 1.jsonl 2.jsonl 3.jsonl").expect(1, "21 passed, 22 failed, 1 ignored");
}

#[test]
fn a_shard_that_cannot_be_is_a_wrong_call() {
    let project = new_project();
    for shard in ["0/2", "3/2", "1/0", "2", "a/b", "1/99999999999999999999"] {
        project.rigprobe(&format!("run --shard {shard}")).expect(2, "with K from 1 to N");
    }
    project.rigprobe("run --shard 1/2 --record-known").expect(2, "cannot be used with");
}

#[cfg(unix)]
#[test]
fn the_scripts_of_the_workflow_report_on_every_shard() {
    let workflow: serde_json::Value = serde_yaml::from_str(include_str!("../../docs/github-workflow.yml")).unwrap();
    let project = new_project();
    project.write("tool/rigprobe", format!("#!/bin/sh\nexec '{}' \"$@\"", env!("CARGO_BIN_EXE_rigprobe")));
    let run = |job: &str, settings: &str| {
        let steps = workflow["jobs"][job]["steps"].as_array().unwrap();
        project.write("step.sh", steps.iter().find_map(|step| step["run"].as_str()).unwrap());
        project.shell("bash", &format!("CI=true {settings} -e step.sh"))
    };
    for number in 1..=2 {
        run("report", "GITHUB_STEP_SUMMARY=page.md").expect(2, "::error title=merge::the results are not whole");
        let why = if number == 1 { "there is no such file" } else { "shard 2/2 is missing" };
        let (summary, junit) = (project.read("summary.md"), project.read("junit.xml"));
        assert!(summary.contains("the results are not whole") && summary.contains(why), "{summary}");
        let junit = roxmltree::Document::parse(&junit).unwrap();
        let error = junit.descendants().find(|node| node.has_tag_name("error")).unwrap();
        assert!(error.attribute("message").unwrap().contains(why));
        assert_eq!(summary.contains("**FAIL**"), number == 2, "the failures of the shard that is there are shown");
        run("shard", &format!("SHARD={number} SHARDS=2")).expect(0, "");
    }
    run("report", "GITHUB_STEP_SUMMARY=whole.md").expect(1, "::error file=cases/case.yaml,line=4,");
    assert!(project.read("whole.md").starts_with("## rigprobe: 21 passed, 22 failed, 1 ignored"));
    assert!(project.read("junit.xml").contains(r#"tests="44""#));
}
