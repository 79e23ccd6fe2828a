//! `rigprobe adapter check`.

use std::io::Write;

use serde_json::json;

use crate::base::mistake::Mistake;
use crate::base::{files, yaml};
use crate::case::Extensions;
use crate::cli::{CliError, Status, commentary};
use crate::engine::{EngineSpec, OutsideEngines};
use crate::probe::Refusal;
use crate::report::note;
use crate::report::style::{BAD, GOOD};
use crate::run::{Options, Pool, Selection, Suite, Verdict};

/// Each check's name, the features that it needs, and its schedule.
const CHECKS: [(&str, &[&str], &str); 9] = [
    ("rest_pose", &[], "{clip: none, steps: 2}"),
    ("unsampled_steps", &[], "{clip: none, sample: [0.1s, 0.25s]}"),
    ("clips", &["clips"], "{clip: wave}"),
    ("a_second_clip_after_the_first", &["clips"], "{clip: slide, loop: 2}"),
    ("mix", &["clips", "mix"], "{clip: wave, events: [{at: 0.2s, play: slide, mix: 0.5s}]}"),
    (
        "a_clip_twice_in_a_mix",
        &["clips", "mix"],
        "{clip: wave, events: [{at: 0.2s, play: slide, mix: 0.6s}, {at: 0.4s, play: wave, mix: 0.5s}]}",
    ),
    ("root", &["root"], "{clip: none, steps: 2, root: {at: [1, 2, 3], turn: [10deg, 20deg, 30deg], scale: 2}}"),
    (
        "drives",
        &["drives"],
        "{clip: none, drive: {arm.turn.x: {0s: 0, 1s: 50deg}, hips.at.z: {0s: 0, 1s: 1}, arm.scale.y: {0s: 2}}}",
    ),
    ("root_motion", &["clips", "drives"], "{clip: slide, loop: 3, root_motion: hips}"),
];

const RIG: &str = "
bones:
  hand: {parent: arm, at: [0.3, 0, 0]}
  hips: {at: [0.1, 1, 0.2], turn: [0, 30deg, 0]}
  arm: {parent: hips, at: [0.2, 0.4, 0], turn: [10deg, 0, 20deg]}
clips:
  wave: {arm.turn.z: {0s: 0, 1s: 80deg}}
  slide: {hips.at.x: {0s: 0, 0.5s: 1}}";

/// For an adapter that supports `skins`, and so plays Spine rigs.
const SPINE_CHECKS: [(&str, &[&str], &str); 5] = [
    ("setup_pose", &[], "{clip: none, steps: 2}"),
    ("clips", &["clips"], "{clip: wave, loop: 2, sample: {irregular: 9}}"),
    ("root", &["clips", "root"], "{clip: wave, root: {at: [10, 20, 0], scale: [-2, 3, 1]}}"),
    ("reset", &["clips", "reset"], "{clip: wave, events: [{at: 0.2s, reset: true}]}"),
    ("no_physics", &["clips", "no_physics"], "{clip: wave, physics: none}"),
];

const SPINE_RIG: &str = "
skin: long
spine:
  skeleton: {spine: '4.3'}
  bones:
    - {name: root}
    - {name: arm, parent: root, x: 5, length: 2}
    - {name: sleeve, parent: arm, x: 2, length: 1, skin: true}
    - {name: glove, parent: arm, x: 2, skin: true}
  constraints: [{type: physics, name: sway, bone: sleeve, rotate: 1}]
  skins: [{name: long, bones: [sleeve]}]
  animations: {wave: {bones: {arm: {rotate: [{value: 0}, {time: 0.5, value: 80}]}}}}";

pub fn execute(command: &[String], timeout: &str) -> Result<Status, CliError> {
    let out = &mut commentary();
    let mut extensions = Extensions::default();
    extensions.runtimes.allow_commands = true;
    let scratch = tempfile::tempdir()?;
    let cases = scratch.path().join("cases");
    let save =
        |name: &str, text: &str| files::write_atomically(&cases.join(name), text.as_bytes()).map_err(Mistake::new);
    let engine = crate::base::yaml::of_json(
        &json!({ "command": command, "folder": files::absolute(".".as_ref()), "timeout": timeout }),
    );
    save("_engine.yaml", &engine)?;
    let EngineSpec::Outside(spec) = EngineSpec::read(&yaml::read(&cases.join("_engine.yaml"))?, &[])? else {
        return Ok(Status::Wrong);
    };
    let supports = match OutsideEngines::new(&extensions.runtimes).supports(&spec) {
        Ok(supports) => supports,
        Err(error) => {
            writeln!(out, "{BAD}wrong{BAD:#}    handshake\n{}", note::finding(&Verdict::from(Refusal::from(error))))?;
            return Ok(Status::Failed);
        }
    };
    writeln!(out, "{GOOD}ok{GOOD:#}       handshake")?;
    let (rig, checks, ours) = match supports.iter().any(|feature| feature == "skins") {
        true => (SPINE_RIG, &SPINE_CHECKS[..], "spine"),
        false => (RIG, &CHECKS[..], "keyframes"),
    };
    save("check.rig.yaml", rig)?;
    for (index, (name, features, schedule)) in checks.iter().enumerate() {
        match features.iter().find(|feature| !supports.iter().any(|known| known == *feature)) {
            Some(feature) => writeln!(out, "skipped  {name}: it does not support `{feature}`")?,
            None => {
                let expect = format!("[matches: {{name: {name}, engine: {ours}, within: 0.1mm}}]");
                save(
                    &format!("{index}.yaml"),
                    &format!(
                        "rig: check.rig.yaml\nengine: {}\nschedule: {schedule}\nexpect: {expect}",
                        engine.replace('$', "$$")
                    ),
                )?;
            }
        }
    }
    let suite = Suite::find(Selection { paths: &[cases], snapshots: None, exact: None }, &extensions)?;
    // One worker, so that state left over from one run shows in the next.
    let pool = Pool::start(
        suite.tests,
        suite.rigs,
        extensions.runtimes,
        Options { jobs: Some(std::num::NonZero::<usize>::MIN), ..Options::from_environment() },
    );
    let mut status = Status::Passed;
    for (index, test) in pool.tests.iter().enumerate() {
        let (name, verdict) =
            (test.expectation().map_or(&test.name, |expectation| &expectation.name), pool.verdict(index));
        if verdict.is_bad() {
            status = Status::Failed;
            writeln!(out, "{BAD}wrong{BAD:#}    {name}\n{}", note::finding(verdict))?;
        } else {
            writeln!(out, "{GOOD}ok{GOOD:#}       {name}")?;
        }
    }
    pool.finish();
    Ok(status)
}
