//! One way into each reader, for `harness/fuzz` and for the seeded tests below. No ordinary build has it.

use std::path::PathBuf;

use crate::author::{RigCache, RigSpec};
use crate::base::expression::{self, Scope};
use crate::base::quantity::{Dimension, Time};
use crate::base::yaml::{self, Node};
use crate::case::{CaseFolder, Extensions, Loader};
use crate::trace::Spool;

thread_local! {
    static FOLDER: Option<tempfile::TempDir> = tempfile::tempdir().ok();
}

/// Gives the bytes to the reader that `RIGPROBE_FUZZ` names, or else reads them as a case.
pub fn chosen_reader(bytes: &[u8]) {
    read(std::env::var("RIGPROBE_FUZZ").as_deref().unwrap_or("case"), bytes);
}

/// `None` if the reader refuses the bytes.
fn read(reader: &str, bytes: &[u8]) -> Option<()> {
    match reader {
        "case" => case(bytes),
        "quantity" => quantity(&scalar(bytes)?),
        "expression" => {
            expression::compile(&scalar(bytes)?, &Scope::default()).ok();
            expression::compile(&scalar(bytes)?, &Scope::of_time()).ok().map(|compiled| compiled.value(&0.25)).map(drop)
        }
        "trace" => Spool::read(&saved("trace.jsonl", bytes)?).ok()?.adopt(None, 1.0).ok().map(drop),
        "protocol" => crate::engine::fuzz::answer(&saved("answer", bytes)?)?.adopt(None, 1.0).ok().map(drop),
        "sidecar" => crate::snapshot::fuzz::sidecar(bytes),
        "spine" => rig("rig.json", bytes),
        other => {
            assert!(["bvh", "fbx", "gltf"].contains(&other), "there is no reader called `{other}`");
            rig(&format!("rig.{other}"), bytes)
        }
    }
}

fn saved(name: &str, bytes: &[u8]) -> Option<PathBuf> {
    let path = FOLDER.with(|folder| Some(folder.as_ref()?.path().join(name)))?;
    // Some file systems flush a file that is overwritten in place.
    std::fs::remove_file(&path).ok();
    std::fs::write(&path, bytes).ok().map(|()| path)
}

fn scalar(bytes: &[u8]) -> Option<Node> {
    Some(yaml::from_text("case.yaml".as_ref(), "text".to_owned()).ok()?.with_text(str::from_utf8(bytes).ok()?))
}

fn quantity(node: &Node) -> Option<()> {
    use Dimension::{Acceleration, Angle, AngularSpeed, Count, Frequency, Length, Level, Pixels, Ratio, Speed, Ulps};
    let dimensions = [Acceleration, Angle, AngularSpeed, Count, Frequency, Length, Level, Pixels, Ratio, Speed, Ulps];
    let shown = dimensions.map(|dimension| dimension.read(node).map(|value| dimension.show(value)));
    (node.parse::<Time>().is_ok() || shown.iter().any(Result::is_ok)).then_some(())
}

fn case(bytes: &[u8]) -> Option<()> {
    let path = saved("case.yaml", bytes)?;
    let (rigs, extensions) = (RigCache::default(), Extensions::default());
    let loaded = Loader::new(&rigs, &extensions, true).load(&CaseFolder::of(&path).ok()?.file(&path));
    let case = loaded.map_err(|mistakes| mistakes.iter().map(ToString::to_string).collect::<String>()).ok()?;
    case.runs.first()?.plan.as_ref().ok().map(drop)
}

fn rig(name: &str, bytes: &[u8]) -> Option<()> {
    let node = yaml::from_text(&saved(name, bytes)?.with_extension("yaml"), format!("file: {name}")).ok()?;
    let rig = RigSpec::read(&node, 0).ok()?.build(&RigCache::default()).map_err(|mistake| mistake.to_string()).ok()?;
    let (mut pose, mut world) = (rig.rest_pose(), rig.rest_world().to_vec());
    for clip in rig.clips.iter().take(4) {
        for time in [0.0, 0.3, 1e9] {
            clip.apply(time, &mut pose);
        }
        rig.to_world(&pose, None, &mut world);
    }
    rig.deforming_bones().ok()?;
    rig.bounds().ok().map(drop)
}

#[cfg(test)]
mod tests {
    const TRACE: &str = r#"{"trace":1,"space":"2d","bones":["a","b"],"parents":[null,0]}
{"t":0,"world":[[1,0,0,1,0,0],[1,0,0,1,2,0]],"channels":{"c":1},"events":[]}
{"t":1,"world":[[1,0,0,1,0,3],[1,0,0,1,2,"NaN"]],"channels":{"c":0},"events":[{"name":"e","t":0.5}]}"#;

    /// The sound input is read, and no damage to it panics.
    fn survives(reader: &str, sound: &[u8], tries: usize) {
        assert!(super::read(reader, sound).is_some());
        let mut random = fastrand::Rng::with_seed(9);
        let damaged = |_| {
            let mut bytes = sound.to_vec();
            let at = random.usize(..bytes.len());
            match random.u8(..5) {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.u8(..),
                2 => bytes[at] = sound[random.usize(..sound.len())],
                3 => drop(bytes.remove(at)),
                _ => drop(bytes.splice(at..at, random.choice(["-", "0", "e999", "é", "[", "null"]).unwrap().bytes())),
            }
            bytes
        };
        let refused = (0..tries).map(damaged).filter(|bytes| super::read(reader, bytes).is_none()).count();
        assert!(0 < refused && refused < tries, "{refused} of {tries} were refused");
    }

    #[test]
    fn a_damaged_case_is_read_or_refused() {
        survives("case", include_bytes!("../harness/frozen/cases/schedule/events.yaml"), 300);
    }

    #[test]
    fn a_damaged_rig_file_is_read_or_refused() {
        survives("gltf", include_bytes!("../harness/frozen/cases/blender/scenes/face_good.glb"), 100);
        let bvh = "HIERARCHY\nROOT a { OFFSET 0 2 0 CHANNELS 1 Yrotation }\nMOTION\nFrames: 2\nFrame Time: 1\n0\n90\n";
        survives("bvh", bvh.as_bytes(), 100);
        survives("spine", br#"{"skeleton": {"spine": "4.3.00"}, "bones": [{"name": "hip", "y": 2.5}]}"#, 100);
    }

    #[test]
    fn a_damaged_quantity_is_read_or_refused() {
        for sound in ["-12.5mm", "1e3deg/s", "24f"] {
            survives("quantity", sound.as_bytes(), 300);
        }
    }

    #[test]
    fn a_damaged_trace_is_read_or_refused() {
        survives("trace", TRACE.as_bytes(), 500);
    }

    #[test]
    fn a_damaged_sidecar_is_read_or_refused() {
        let file = include_bytes!("../harness/frozen/snapshots/blender/face/snapshot.poses/0ff30d2fcb01b950.bin");
        let deflated = file.strip_prefix(b"rigprobe poses 1\0").unwrap();
        survives("sidecar", &miniz_oxide::inflate::decompress_to_vec(deflated).unwrap(), 200);
    }

    #[test]
    #[cfg(unix)]
    fn a_damaged_answer_is_read_or_refused() {
        let lines = [r#"{"protocol":1,"supports":[]}"#, r#"{"clips":[]}"#].into_iter().chain(TRACE.lines());
        let sound: String = lines.chain([r#"{"end":true}"#]).map(|line| format!("@rigprobe {line}\n")).collect();
        survives("protocol", sound.as_bytes(), 100);
    }
}
