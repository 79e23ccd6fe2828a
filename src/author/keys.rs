//! What a case may say about one rig, and building the rig from that.

use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::generate::skinned;
use super::inline::{self, BoneSpec, ClipSpec};
use super::physics::{self, CameraSpec, ColliderSpec, PartSpec, Preset, SpringSpec};
use super::sound::SoundSpec;
use super::{RigCache, set};
use crate::base::encoding::Encoding;
use crate::base::mistake::Mistake;
use crate::base::quantity::{FileUnit, Metres};
use crate::base::yaml::{Entries, Node, Origin, Placed};
use crate::format::file::{RigFile, Up};
use crate::format::{gltf, spine};
use crate::rig::spine::{Choices, Skeleton, Spine};
use crate::rig::{Contents, Rig};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Keys {
    /// A `.gltf`, `.glb`, `.vrm`, `.fbx` or `.bvh` file, a Spine export, or a `*.rig.yaml` that holds these same keys.
    pub file: Option<Placed<String>>,
    /// A Spine skeleton, with the keys of its JSON.
    pub spine: Option<Node>,
    /// The skin that a Spine rig wears. By default it wears none.
    pub skin: Option<Placed<String>>,
    /// Whether a Spine rig gets a channel `SLOT.vertices`, which is a digest of each slot's world vertices.
    pub vertices: bool,
    /// The seed and number of a member of `generate: skinned`, which stands where a file would.
    skinned: Option<[u64; 2]>,
    /// The length of one unit of the file: a unit such as `cm`, or a length. By default it is `m`, or what an FBX file
    /// says.
    units: Option<FileUnit>,
    /// The axis along which the rig stands. By default it is `y`, or what an FBX file says.
    pub up: Option<Up>,
    /// The encoding of the file's text, such as `shift_jis`, if it is not Unicode.
    encoding: Option<Encoding>,
    /// The bones of an inline rig, or additions to the file's, by name.
    pub bones: Entries<BoneSpec>,
    /// Inline clips by name, or the `.vrma` files that a VRM avatar plays.
    clips: Entries<ClipSpec>,
    /// Planes, spheres and capsules, by name.
    colliders: Entries<ColliderSpec>,
    /// Chains, masses, hinges and legs for the `dynamics` engine, by name.
    parts: Entries<PartSpec>,
    /// VRM spring bones, by name.
    springs: Entries<SpringSpec>,
    /// A camera to add, or the choice of one of the file's.
    camera: Option<CameraSpec>,
    /// A WAV file that plays on the run's clock.
    sound: Option<SoundSpec>,
    /// A change to every material: `none` makes them rigid, and `underdamped` multiplies `zeta` by 0.35.
    preset: Preset,
    /// New values for parameters, by paths such as `parts.*.material.zeta`.
    // Once those of the other keys have been applied, only the file's own parameters are left here.
    set: Entries<Node>,
}

impl Keys {
    pub fn read(node: &Node) -> Result<Self, Mistake> {
        let file = node.get("file").and_then(Node::as_text).map(Path::new);
        let is_spine = node.get("spine").is_some() || file.is_some_and(spine::is_export);
        // A case that cannot run here has only a stand-in for its file, which could be of any kind.
        let may_be_spine = is_spine
            || file.is_some_and(|file| file.extension().is_none() || file.extension() == Some("yaml".as_ref()));
        let keys: Self = set::on_keys(node, may_be_spine)?.parse()?;
        let (wrong, why): (&[_], _) = match is_spine {
            true if keys.spine.is_some() && keys.file.is_some() => {
                (&["spine"], "a rig has a `file` or a `spine`, not both")
            }
            true => (
                &["bones", "clips", "parts", "springs", "camera", "preset", "encoding"],
                "a Spine rig cannot take this key",
            ),
            false if may_be_spine => (&[], ""),
            false => (&["skin", "vertices"], "only a Spine rig takes this key"),
        };
        if let Some((key, _)) = wrong.iter().find_map(|key| node.entry(key)) {
            return Err(key.mistake(why));
        }
        if keys.file.is_none() && keys.spine.is_none() && keys.skinned.is_none() && keys.bones.0.is_empty() {
            return Err(node.mistake("a rig needs a `file` or some `bones`"));
        }
        Ok(keys)
    }

    pub fn unit(&self) -> Option<Metres> {
        self.units.map(|unit| unit.0)
    }

    /// Whether the rig moves just as its file does. A sound changes no motion.
    pub fn adds_nothing(&self) -> bool {
        let counts = [
            self.bones.0.len(),
            self.clips.0.len(),
            self.colliders.0.len(),
            self.parts.0.len(),
            self.springs.0.len(),
            self.set.0.len(),
        ];
        counts == [0; 6] && self.camera.is_none() && self.preset == Preset::Tuned
    }

    pub fn build(&self, cache: &RigCache, origin: &Origin) -> Result<Arc<Rig>, Mistake> {
        let mut contents = match self.skinned {
            Some([seed, number]) => {
                gltf::read_generated(skinned::glb(seed, number), self.unit().unwrap_or(Metres(1.0)))?
            }
            None => Contents::default(),
        };
        contents.upright = self.up.and_then(Up::upright);
        if let Some(file) = &self.file {
            let path = file.origin.resolve(file);
            let loaded = cache.get(RigFile { path, unit: self.unit(), up: self.up, encoding: self.encoding });
            let loaded = loaded.map_err(|mistake| mistake.at(&file.origin))?;
            if self.adds_nothing() && loaded.spine.is_none() && self.sound.is_none() {
                return Ok(loaded);
            }
            contents = Contents::clone(&loaded);
        }
        let inline = self.spine.as_ref().map(|document| spine::read_inline(document).map(Arc::new)).transpose()?;
        if let Some(skeleton) = inline.or_else(|| Some(contents.spine.as_ref()?.skeleton.clone())) {
            return self.build_spine(skeleton, origin);
        }
        contents.sound = self.sound.as_ref().map(SoundSpec::load).transpose()?.map(Arc::new);
        inline::add_bones(&mut contents, &self.bones)?;
        for (name, part) in &self.parts.0 {
            part.add_bone(name, &mut contents)?;
        }
        if let Some(camera) = &self.camera {
            camera.add_to(&mut contents)?;
        }
        let mut rig = Rig::new(contents).map_err(|error| Mistake::new(error).at(origin))?;
        inline::add_clips(&mut rig, &self.clips)?;
        let mut physics = rig.physics.clone();
        physics::add(&mut physics, &rig, &self.colliders, &self.parts, &self.springs)?;
        for (path, value) in &self.set.0 {
            set::on_physics(&mut physics, &rig, path, value)?;
        }
        physics::apply_preset(&mut physics, self.preset);
        Ok(Arc::new(rig.with_physics(physics)))
    }

    fn build_spine(&self, skeleton: Arc<Skeleton>, origin: &Origin) -> Result<Arc<Rig>, Mistake> {
        if self.up == Some(Up::Z) {
            return Err(Mistake::new("a Spine rig is always Y up").at(origin));
        }
        let (on_colliders, on_skeleton): (Vec<_>, Vec<_>) =
            self.set.0.iter().cloned().partition(|(path, _)| path.starts_with("colliders."));
        let skeleton =
            if on_skeleton.is_empty() { skeleton } else { Arc::new(spine::changed(&skeleton, &on_skeleton)?) };
        let choices = Choices { skin: self.skin.as_ref(), unit: self.unit(), digests_vertices: self.vertices };
        let mut contents = Spine::contents(skeleton, choices)?;
        contents.sound = self.sound.as_ref().map(SoundSpec::load).transpose()?.map(Arc::new);
        let rig = Rig::new(contents).map_err(|error| Mistake::new(error).at(origin))?;
        let mut physics = rig.physics.clone();
        physics::add(&mut physics, &rig, &self.colliders, &self.parts, &self.springs)?;
        for (path, value) in on_colliders.iter() {
            set::on_physics(&mut physics, &rig, path, value)?;
        }
        Ok(Arc::new(rig.with_physics(physics)))
    }
}
