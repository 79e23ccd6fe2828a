//! What can be learnt of a rig file without being told.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;
use serde_json::json;

use super::clip::{Clip, Study};
use super::feet;
use crate::author::RigCache;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::words::says;
use crate::cli::runs::simulate;
use crate::cli::{CliError, Project, flags};
use crate::probe::feet::{Foot, by_name};
use crate::rig::Rig;
use crate::schedule::NO_CLIP;

/// In metres.
const PERSON: f64 = 1.7;
const LARGEST_WALKER: f64 = 50.0;

/// The fifth is that of the CMU takes.
const UNITS: [(&str, f64); 5] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254), ("56.444mm", 0.056_444)];

/// A key of `rig`, and why it has this value.
pub struct Key {
    pub name: &'static str,
    pub value: String,
    pub why: &'static str,
}

pub struct Asset {
    pub file: PathBuf,
    pub keys: Vec<Key>,
    pub rig: Arc<Rig>,
    pub size: f64,
    pub is_capture: bool,
    pub feet: Vec<Foot>,
    /// The height of the lowest vertex at rest, for a 3D rig with feet and a mesh.
    pub ground: Option<f64>,
    pub springs: Vec<String>,
    /// The rest pose stands in, if the file has none.
    pub clips: Vec<Clip>,
}

impl Asset {
    /// `keys` are those that the user gave.
    pub fn study(file: &Path, mut keys: Vec<Key>, project: &Project) -> Result<Self, CliError> {
        let rigs = RigCache::default();
        let map = |keys: &[Key]| keys.iter().map(|key| (key.name, key.value.as_str())).collect();
        let format = files::extension(file);
        let mut guesses = guess(&*flags::rig(file, map(&keys), &rigs)?, &format)?;
        guesses.retain(|guess| keys.iter().all(|key| key.name != guess.name));
        keys.extend(guesses);
        let rig = flags::rig(file, map(&keys), &rigs)?;
        let (bounds, feet, is_capture) = (rig.bounds()?, feet::find(&rig), format == "bvh");
        let size = Some(bounds.size()).filter(|&size| size > 0.0).unwrap_or(1.0);
        let deforms = rig.deforming_bones()?;
        let has_mesh = deforms.contains(&true);
        let seen: Vec<_> = (0..rig.bones.len()).filter(|&bone| deforms[bone] || !has_mesh).collect();
        let tools = project.tools(&rigs);
        let study = |name: &str, frames: f64| {
            let grid = (frames > 0.0).then(|| json!({ "grid": (frames.round().max(1.0) + 1.0).to_string() }));
            let schedule = json!({ "clip": name, "physics": "none", "sample": grid.unwrap_or(json!("every")) });
            let run = simulate(&flags::setup(file, map(&keys), schedule, &rigs)?, &tools)?;
            let stem = file.file_stem().filter(|_| rig.clips.len() == 1).unwrap_or_default().to_string_lossy();
            let study = Study { run: &run, size, feet: &feet, seen: &seen, is_capture };
            Ok::<_, CliError>(study.clip(name, &format!("{stem} {name}")))
        };
        let clips = match rig.clips.is_empty() {
            true => vec![study(NO_CLIP, 0.0)?],
            false => (rig.clips.iter().filter(|clip| !clip.is_elsewhere))
                .map(|clip| study(&clip.name, clip.length * clip.rate.unwrap_or(30.0)))
                .collect::<Result<_, _>>()?,
        };
        let ground = (has_mesh && !feet.is_empty() && !rig.is_flat())
            .then(|| if bounds.least.y.abs() < 0.02 * size { 0.0 } else { bounds.least.y });
        Ok(Self { file: file.to_owned(), keys, springs: springs(&rig), rig, size, is_capture, feet, ground, clips })
    }

    pub fn foot_names(&self) -> Vec<&str> {
        self.feet.iter().map(|foot| self.rig.bones[self.top_of(foot)].name.as_str()).collect()
    }

    fn top_of(&self, foot: &Foot) -> usize {
        self.rig.lineage(foot[0]).filter(|bone| foot.contains(bone)).last().unwrap_or(foot[0])
    }
}

fn guess(rig: &Rig, format: &str) -> Result<Vec<Key>, Mistake> {
    let size = rig.bounds()?.size();
    let nearest = |units: &[(&'static str, f64)]| {
        let error = |unit: &(&str, f64)| (size * unit.1 / PERSON).max(PERSON / (size * unit.1));
        units.iter().min_by(|a, b| error(a).total_cmp(&error(b))).map(|unit| unit.0.to_owned())
    };
    let mut keys = Vec::new();
    let mut add = |name, value: Option<String>, why| keys.extend(value.map(|value| Key { name, value, why }));
    match format {
        "bvh" => {
            add("units", nearest(&UNITS), "a guess: BVH has no unit, and this one gives the size of a person");
            add("up", stands_along_z(rig).then(|| "z".to_owned()), "a guess: the head is above the feet along Z");
        }
        "gltf" | "glb" if size > LARGEST_WALKER && !feet::find(rig).is_empty() => {
            add("units", nearest(&UNITS[1..3]), "a guess: in metres it would be a giant");
        }
        _ => add("skin", rig.fullest_skin(), "the one with most attachments; `matrix: { skin: all }` tries each"),
    }
    Ok(keys)
}

/// Judged in the middle of the take, since a capture's rest pose may lie any way.
fn stands_along_z(rig: &Rig) -> bool {
    let (mut pose, mut world) = (rig.rest_pose(), vec![DAffine3::IDENTITY; rig.bones.len()]);
    for clip in rig.clips.iter().take(1) {
        clip.apply(clip.length / 2.0, &mut pose);
    }
    rig.to_world(&pose, None, &mut world);
    let head = rig.bones.iter().position(|bone| says(&bone.name, &["head"]));
    let rise = head.zip(by_name(rig).first()).map(|(head, &foot)| world[head].translation - world[foot].translation);
    rise.is_some_and(|rise| rise.z > 2.0 * rise.y.abs())
}

fn springs(rig: &Rig) -> Vec<String> {
    rig.physics_constraints().chain(rig.physics.part_names()).map(str::to_owned).collect()
}
