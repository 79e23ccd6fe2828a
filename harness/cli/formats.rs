//! Markdown, JUnit and annotations, each read back by a parser that did not write it.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::Project;

const AWKWARD_NAMES: [&str; 8] = [
    "<img src=x onerror=alert(1)>",
    "</details>&amp;]]><!--",
    "`a` ``` **b** ![c](d) @e #1",
    "Armature|Walk",
    "::error title=x,line=1::100%0A",
    "##[error]x",
    " # a ",
    "é骨",
];

/// Each name is that of a bone and a clip, whose loop is open and whose snapshot has moved.
fn project_of(names: &[&str]) -> Project {
    let project = Project::new();
    let write = |end: f64| {
        for (number, name) in names.iter().enumerate() {
            let keys = json!({ format!("{name}.at.x"): { "0s": 0, "0.1s": end } });
            let rig = json!({ "bones": { *name: {} }, "clips": { *name: keys } });
            let rig = rig.to_string().replace('\u{ffff}', "\\uffff");
            let rest = "matrix: {clip: all}\nschedule: {clip: $clip}\nexpect:\n  - loop_seam\n  - snapshot";
            project.write(&format!("cases/c{number}.yaml"), format!("rig: {rig}\n{rest}"));
        }
    };
    write(1.0);
    project.rigprobe("run --update").expect(1, "written");
    write(2.0);
    project
}

/// Every kind of outcome, once.
fn mixed_project() -> Project {
    let project = Project::with_case(
        "rig: {bones: {a: {}}, clips: {go: {a.at.x: {0s: 0, 1s: 1}}}}\nexpect:\n  - finite\n  - loop_seam",
    );
    project.write("cases/art.yaml", "requires: {env: NO_SUCH_ART}\nrig: ${env.NO_SUCH_ART}/a.glb\nexpect: [finite]");
    project.write("cases/wrong.yaml", "rig: {bones: {a: {}}}\n\nexpect: [finit]");
    project
}

struct Annotation {
    properties: Vec<(String, String)>,
    message: String,
}

/// Reads a log by GitHub's rules for workflow commands, and allows none but errors and our own remarks.
fn annotations(log: &str) -> Vec<Annotation> {
    let decode = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8().unwrap().into_owned();
    let (mut found, mut resume) = (Vec::new(), None);
    for line in log.split(['\n', '\r']).map(str::trim_start).filter(|line| !line.is_empty()) {
        if let Some(word) = resume {
            resume = (!line.contains(word)).then_some(word);
        } else if let Some(word) = line.strip_prefix("::stop-commands::") {
            resume = Some(word);
        } else if !line.starts_with("::notice title=rigprobe::") {
            assert!(line.starts_with("::error "), "{line}");
            let (properties, message) = line["::error ".len()..].split_once("::").unwrap();
            let pairs = properties.split(',').map(|pair| pair.split_once('=').unwrap());
            let properties = pairs.map(|(key, value)| (key.to_owned(), decode(value))).collect();
            found.push(Annotation { properties, message: decode(message) });
        }
    }
    assert_eq!(resume, None);
    found
}

#[test]
fn awkward_names_stay_text_in_markdown() {
    let markdown = project_of(&AWKWARD_NAMES).rigprobe("run --format markdown").expect(1, "8 moved").stdout;
    let (mut spans, mut html, mut cells) = (Vec::new(), String::new(), 0);
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Code(text) => spans.push(text.into_string()),
            Event::Html(text) | Event::InlineHtml(text) => html += &text,
            Event::Start(Tag::TableCell) => cells += 1,
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis) => panic!("{event:?} in {markdown}"),
            _ => {}
        }
    }
    assert_eq!(html, "<details><summary>The largest change</summary>\n</details>\n");
    assert_eq!(cells, 6 * (1 + AWKWARD_NAMES.len()));
    for name in AWKWARD_NAMES {
        assert!(spans.windows(2).any(|clip_and_bone| clip_and_bone == [name, name]), "{name} in {markdown}");
    }
}

#[test]
fn markdown_fits_a_comment_however_long_the_names() {
    let name = "`|".repeat(400);
    let markdown =
        project_of(&[name.as_str(); 12]).rigprobe("run --format markdown").expect(1, "4 more failures").stdout;
    assert!(markdown.len() < 65_536, "{}", markdown.len());
}

#[test]
fn awkward_names_stay_text_in_junit() {
    let names = [&AWKWARD_NAMES[..], &["\u{1b}[31m\u{1}\n\u{ffff}"]].concat();
    let xml = project_of(&names).rigprobe("run --format junit").expect(1, "").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let elements: Vec<_> = document.descendants().filter(roxmltree::Node::is_element).collect();
    assert_eq!(elements.len(), 1 + names.len() * 5, "a suite, two tests and two failures for each name");
    let failures = elements.iter().filter(|element| element.has_tag_name("failure"));
    for (failure, name) in failures.step_by(2).zip(AWKWARD_NAMES) {
        assert!(
            failure.attribute("message").unwrap().contains(name) && failure.text().unwrap().contains(name),
            "{xml}"
        );
    }
}

#[test]
fn awkward_names_stay_text_in_annotations() {
    let names = [&AWKWARD_NAMES[..], &["::rigprobe-text-0::", "x\n::warning::y\r::warning::z"]].concat();
    let found = annotations(&project_of(&names).rigprobe("run --format github").expect(1, "").stdout);
    assert_eq!(found.len(), names.len());
    assert!(found.iter().all(|annotation| annotation.properties.len() == 3));
    for (annotation, name) in found.iter().zip(AWKWARD_NAMES) {
        assert!(annotation.message.contains(&format!("`{name}`")), "{}", annotation.message);
        assert_eq!(annotation.properties[1].1, "5");
    }
}

#[test]
fn junit_has_every_outcome() {
    let xml = mixed_project().rigprobe("run --format junit").expect(2, "").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "errors"].map(|count| document.root_element().attribute(count).unwrap());
    assert_eq!(counts, ["4", "1", "1"]);
    let tests = document.descendants().filter(|node| node.has_tag_name("testcase")).map(|test| {
        let outcome = test.first_element_child().map_or("passed", |outcome| outcome.tag_name().name());
        (test.attribute("name").unwrap(), outcome, test.attribute("line"))
    });
    let expected = [
        ("art::finite", "skipped", None),
        ("case::finite", "passed", None),
        ("case::loop_seam", "failure", Some("4")),
        ("wrong", "error", Some("3")),
    ];
    assert_eq!(tests.collect::<Vec<_>>(), expected);
}

#[test]
fn an_annotation_is_on_the_line_of_the_probe_or_the_mistake() {
    let project = mixed_project();
    let top = project.path("").canonicalize().unwrap();
    let mut command = project.command(env!("CARGO_BIN_EXE_rigprobe"));
    command.current_dir(top.join("cases")).env("GITHUB_WORKSPACE", &top).args(["run", ".", "--format", "github"]);
    let found = annotations(&String::from_utf8(command.output().unwrap().stdout).unwrap());
    let values = |annotation: &Annotation| annotation.properties.iter().map(|pair| pair.1.clone()).collect::<Vec<_>>();
    let expected = [["cases/case.yaml", "4", "case::loop_seam"], ["cases/wrong.yaml", "3", "wrong"]];
    assert_eq!(found.iter().map(values).collect::<Vec<_>>(), expected);
    assert!(found[1].message.contains("did you mean `finite`?"));
}

#[test]
fn the_ten_annotations_that_github_keeps_go_to_invariants_and_then_to_the_largest_changes() {
    let project = Project::new();
    let write = |millimetres: fn(usize) -> usize| {
        for number in 1..=12 {
            let rig = format!("rig: {{bones: {{a: {{at: [{}mm, 0, 0]}}}}}}", millimetres(number));
            project.write(&format!("cases/c{number}.yaml"), rig + "\nschedule: {steps: 2}\nexpect: [snapshot]");
        }
    };
    write(|_| 0);
    project.rigprobe("run --update").expect(0, "12 snapshots written");
    write(|number| number);
    project.write("cases/z.yaml", "rig: {bones: {a: {}}, clips: {go: {a.at.x: {0s: 0, 1s: 1}}}}\nexpect: [loop_seam]");
    let log = project.rigprobe("run --format github").expect(1, "leaves out 3 more failures").stdout;
    let files: Vec<_> = annotations(&log).into_iter().map(|annotation| annotation.properties[0].1.clone()).collect();
    let expected = ["z", "c12", "c11", "c10", "c9", "c8", "c7", "c6", "c5", "c4"];
    assert_eq!(files, expected.map(|name| format!("cases/{name}.yaml")));
}

#[test]
fn merged_annotations_keep_the_folder_that_the_shards_ran_in() {
    let project = mixed_project();
    let top = project.path("").canonicalize().unwrap();
    let rigprobe = |folder: &str, line: &str| {
        let mut command = project.command(env!("CARGO_BIN_EXE_rigprobe"));
        command.current_dir(top.join(folder)).env("GITHUB_WORKSPACE", &top).args(line.split(' '));
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    for (run_in, cases, merge_in) in [("cases", ".", ""), ("", "cases", "results")] {
        let results = rigprobe(run_in, &format!("run {cases} --shard 1/1 --format json"));
        project.write(&format!("./{merge_in}/1.jsonl"), results);
        let found = annotations(&rigprobe(merge_in, "merge 1.jsonl --format github"));
        let files: Vec<_> = found.iter().map(|annotation| &annotation.properties[0].1).collect();
        assert_eq!(files, ["cases/case.yaml", "cases/wrong.yaml"]);
    }
}

#[test]
fn a_run_of_ignored_tests_says_in_every_format_that_nothing_ran() {
    const WARNING: &str = "warning: nothing ran, because every test was ignored";
    let project = Project::with_case("requires: {env: NO_SUCH_ART}\nrig: ${env.NO_SUCH_ART}/a.glb\nexpect: [finite]");
    let results = project.rigprobe("run --format json");
    assert!(results.json().len() == 1 && results.json()[0]["outcome"] == "ignored");
    project.write("all.jsonl", results.stdout);
    let formats = [
        ("pretty", "nothing ran: 0 passed, 0 failed, 1 ignored"),
        ("json", r#""outcome":"ignored""#),
        ("markdown", "## rigprobe: nothing ran: 0 passed"),
        ("junit", r#"<skipped message="nothing ran, because every test was ignored: "#),
        ("github", "\n::warning title=rigprobe::nothing ran"),
    ];
    for (format, words) in formats {
        for command in ["run", "merge all.jsonl"] {
            let output = project.rigprobe(&format!("{command} --format {format}")).expect(0, words);
            assert!(output.stdout.contains(words) && output.stderr.starts_with(WARNING), "{}", output.stderr);
        }
    }
    project.rigprobe("report --out report").expect(0, WARNING);
    assert!(project.read("report/summary.md").starts_with("## rigprobe: nothing ran"));

    project.write("cases/other.yaml", "rig: {bones: {a: {}}}\nschedule: {steps: 2}\nexpect: [finite]");
    for (format, _) in formats {
        let output = project.rigprobe(&format!("run --format {format}")).expect(0, "");
        assert!(!output.stdout.contains("nothing ran") && output.stderr.is_empty(), "{}", output.stdout);
    }
}
