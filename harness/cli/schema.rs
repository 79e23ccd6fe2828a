//! `rigprobe schema`, held to a real validator, and `rigprobe completions`.

use std::path::Path;

use serde_json::Value;

use crate::support::{Project, REPOSITORY};

/// The lines of the files that do not fit.
fn misfits(project: &Project, schema: &str, files: &[String]) -> Vec<String> {
    let script = format!("{REPOSITORY}/harness/js/schema.js");
    let output = project.command("node").arg(script).arg(schema).args(files).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Node.js"]
fn every_case_of_ours_fits_the_schema() {
    let is_case = |path: &String| {
        let others = [".rig.yaml", ".probe.yaml", "_known.yaml"];
        path.ends_with(".yaml") && others.iter().all(|end| !path.ends_with(end))
    };
    let examples = super::manual::project_of(&Project::new().rigprobe("explain --markdown").stdout);
    let repository = Path::new(REPOSITORY);
    for (root, least) in [(repository, 200), (&repository.join("harness/frozen"), 5), (&examples.path(""), 60)] {
        let project = Project::new();
        let schema = project.command(env!("CARGO_BIN_EXE_rigprobe")).current_dir(root).arg("schema").output().unwrap();
        project.write("schema.json", schema.stdout);
        let files = walkdir::WalkDir::new(root.join("cases")).into_iter().flatten();
        let cases: Vec<_> = files.map(|file| file.path().to_string_lossy().into_owned()).filter(is_case).collect();
        assert!(cases.len() > least, "{}", root.display());
        assert_eq!(misfits(&project, "schema.json", &cases), [""; 0]);
    }
}

const SOUND: &str = "
about: a
requires: { env: HOME }
matrix: { rate: { from: 30, to: 60, step: 30 } }
marks: { late: [1s, 48f] }
rig:
  up: y
  bones: { hips: { at: [0, 50cm, 0] }, door: { mesh: { sphere: 1cm } } }
  clips: { open: { door.turn.y: { 0s: 0, 1s: { value: 90deg, handles: vector } } } }
  colliders: { floor: { plane: y } }
  camera: { at: [0, 0, 4], look: hips }
  parts:
    coat: { mass: hips, material: { like: cloth, zeta: 0.4 }, gain: 2 }
    door: { hinge: door, axis: y, limits: [0deg, 2rad] }
engine: { name: dynamics }
schedule:
  fps: $rate
  physics: step
  root: ~
  events: [{ at: 0.5s, impulse: { door: { arrive: 1.7s } } }, { at: 1s, hitch: 200ms }]
expect:
  - finite
  - snap: { bone: door }
  - foot_slip: { per: frame, spin: 1deg, max: 3mm, during: late, versus: { within: 1mm } }
  - matches: { schedule: { dt: 1/60s }, engine: { timeout: 9s } }
";

/// A part of [`SOUND`], and a slip in its place.
const SLIPS: &[[&str; 2]] = &[
    // Keys.
    ["about:", "abuot:"],
    ["env:", "evn:"],
    ["from:", "form:"],
    ["sphere:", "spere:"],
    ["door.turn.y:", "door.trun.y:"],
    ["handles:", "handle:"],
    ["plane:", "plain:"],
    ["look:", "looks:"],
    ["gain:", "gian:"],
    ["zeta:", "zeat:"],
    ["limits:", "limit:"],
    ["name:", "nmae:"],
    ["hitch:", "hich:"],
    ["arrive:", "arive:"],
    ["finite", "finit"],
    ["snap:", "snaps:"],
    ["bone:", "bones:"],
    ["spin:", "spins:"],
    ["within:", "withn:"],
    ["dt:", "td:"],
    ["timeout:", "timeuot:"],
    // Units.
    ["48f", "48m"],
    ["50cm", "50s"],
    ["90deg", "90"],
    ["2rad", "2m"],
    ["200ms", "200mm"],
    ["1deg", "1cm"],
    ["3mm", "3s"],
    ["$rate", "60m"],
    // Values of enums.
    ["up: y", "up: x"],
    ["vector", "vectors"],
    ["cloth", "silk"],
    ["physics: step", "physics: stop"],
    ["per: frame", "per: second"],
];

#[test]
#[ignore = "needs Node.js"]
fn a_wrong_key_unit_or_value_does_not_fit_the_schema() {
    let project = Project::new();
    project.write("schema.json", project.rigprobe("schema").stdout);
    project.write("cases/sound.yaml", SOUND);
    project.rigprobe("list cases/sound.yaml").expect(0, "sound::rate=60::matches");
    let mut files = vec!["cases/sound.yaml".to_owned()];
    for (index, [sound, slip]) in SLIPS.iter().enumerate() {
        files.push(format!("cases/slip{index}.yaml"));
        project.write(&files[index + 1], SOUND.replacen(sound, slip, 1));
    }
    let misfits = misfits(&project, "schema.json", &files);
    let names: Vec<_> = misfits.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, files[1..]);
}

/// Each key that has no description, anywhere in the schema.
fn undescribed(schema: &Value, found: &mut Vec<String>) {
    let keys = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    found.extend(keys.filter(|(_, value)| !value["description"].is_string()).map(|(key, _)| key.clone()));
    let inside = schema.as_object().into_iter().flat_map(|map| map.values());
    for value in inside.chain(schema.as_array().into_iter().flatten()) {
        undescribed(value, found);
    }
}

#[test]
fn the_schema_describes_every_key_and_knows_a_projects_own_probes() {
    let project = Project::new();
    project.write("cases/legs/lift.probe.yaml", "{params: {foot: bone}, value: pos(foot).y, max: 1m}");
    let schema: Value = serde_json::from_str(&project.rigprobe("schema").stdout).unwrap();
    let probes = &schema["definitions"]["Probe"]["anyOf"][0]["properties"];
    let keys = |probe: &str| &probes[probe]["anyOf"][0]["properties"];
    assert!(keys("lift")["foot"].is_object());
    assert!(keys("foot_slip")["on"]["description"].as_str().unwrap().contains("floor"));
    let mut found = Vec::new();
    undescribed(&schema, &mut found);
    assert_eq!(found, [""; 0]);
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::new().rigprobe(&format!("completions {shell}")).expect(0, "explain").expect(0, "record-known");
    }
}
