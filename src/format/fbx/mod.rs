//! Reads FBX, binary or ASCII, through ufbx: nodes, takes, and on demand meshes. No other file is opened.

mod camera;
mod layers;
mod mesh;
mod morph;
mod name;
mod node;
mod take;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use ufbx::{CoordinateAxis, ErrorType};

use super::cannot_load;
use crate::base::encoding::{self, Encoding};
use crate::base::files;
use crate::base::limits::{self, OverLimit};
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::base::text::counted;
use crate::rig::mesh::Meshes;
use crate::rig::physics::Physics;
use crate::rig::{Bone, Contents};

const BINARY_MAGIC: &[u8] = b"Kaydara FBX Binary";

#[derive(Debug, thiserror::Error)]
enum FbxError {
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error("it is empty")]
    Empty,
    #[error("it is not an FBX file")]
    OtherFormat,
    #[error("it is damaged or cut short ({0})")]
    Damaged(String),
    #[error("it says that its unit is {0} m long; give the rig's `units`")]
    Unit(f64),
    #[error("the take `{0}` has no finite start and end")]
    Span(String),
    #[error("the name `{0}` is not valid Unicode; export the file with names in UTF-8")]
    NotUnicode(String),
    #[error("the name `{0}` is not valid {1}")]
    NotIn(String, &'static str),
}

/// A loaded file, which its takes and meshes go on reading.
struct File {
    scene: ufbx::SceneRoot,
    /// The length of one unit of the file.
    metres: f64,
    /// The encoding of the names in a binary file, if the rig gives one.
    encoding: Option<Encoding>,
}

impl File {
    /// In the order of the rig's bones, parents first. The scene's own root is not among them.
    fn nodes(&self) -> impl Iterator<Item = &ufbx::Node> {
        self.scene.nodes.into_iter().skip(1)
    }
}

fn bone_of(node: &ufbx::Node) -> Option<usize> {
    (node.element.typed_id as usize).checked_sub(1)
}

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> DVec3 {
    DVec3::new(x, y, z)
}

/// `unit` takes the place of the unit that the file declares.
pub fn read(path: &Path, unit: Option<Metres>, encoding: Option<Encoding>) -> Result<Contents, Mistake> {
    let mut bytes = files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new)?;
    let is_binary = bytes.starts_with(BINARY_MAGIC);
    if !is_binary && (encoding.is_some() || encoding_rs::Encoding::for_bom(&bytes).is_some()) {
        bytes = encoding::text_of_rig(path, &bytes, encoding)?.into_owned().into_bytes();
    }
    let path = path.to_owned();
    let blame = move |error: FbxError| match error {
        FbxError::NotUnicode(_) => cannot_load(&path, error).help(encoding::NAME_IT),
        _ => cannot_load(&path, error),
    };
    let file = Arc::new(load(&bytes, unit, encoding.filter(|_| is_binary)).map_err(&blame)?);

    let names = file.unique_names("node", file.nodes().map(|node| &node.element)).map_err(&blame)?;
    let rest = node::locals(&file, |node| node.local_transform);
    let bone = |((index, node), (name, rest)): ((usize, &ufbx::Node), _)| Bone {
        name,
        node: Some(index),
        parent: node.parent.as_deref().and_then(bone_of),
        rest,
        tip: None,
    };
    let bones = file.nodes().enumerate().zip(names.iter().cloned().zip(rest)).map(bone).collect();
    let (channels, morphs) = morph::read(&file, &names).map_err(&blame)?;
    let mut oddities = oddities(&file.scene);
    let clips = take::read(&file, &morphs, &mut oddities).map_err(&blame)?;
    let upright = upright(&file.scene.settings.axes);
    let cameras = camera::read(&file);
    let physics = Physics { camera: cameras.first().cloned(), cameras, ..Physics::default() };
    let meshes = Meshes::lazily(move || mesh::read(&file, names, &morphs).map_err(blame));
    Ok(Contents { bones, channels, clips, physics, upright, meshes, oddities, ..Contents::default() })
}

/// What ufbx had to mend, and what it does not evaluate. Bad text matters only in a name, where it is refused.
fn oddities(scene: &ufbx::Scene) -> Vec<String> {
    let mended = scene.metadata.warnings.iter().filter(|warning| warning.type_ != ufbx::WarningType::BadUnicode);
    let unevaluated = [(scene.constraints.count, "constraint"), (scene.cache_deformers.count, "geometry cache")];
    let unevaluated = unevaluated.into_iter().filter(|&(count, _)| count > 0);
    mended
        .map(|warning| format!("it is not well formed ({})", &*warning.description))
        .chain(
            unevaluated.map(|(count, kind)| format!("it has {}, and only baked keys are played", counted(count, kind))),
        )
        .collect()
}

fn load(bytes: &[u8], unit: Option<Metres>, encoding: Option<Encoding>) -> Result<File, FbxError> {
    let most_bytes = limits::ASSET_BYTES.value();
    let allocator = || ufbx::AllocatorOpts { memory_limit: most_bytes as usize, ..Default::default() };
    let options = ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ignore_embedded: true,
        skip_mesh_parts: true,
        retain_dom: encoding.is_some(),
        target_camera_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        ..Default::default()
    };
    let scene = match ufbx::load_memory(bytes, options) {
        Ok(scene) if scene.metadata.file_format == ufbx::FileFormat::Fbx => scene,
        // ufbx reads OBJ as well.
        Ok(_) => return Err(FbxError::OtherFormat),
        Err(error) => {
            if error.type_ == ErrorType::MemoryLimit {
                limits::ASSET_BYTES.check(most_bytes.saturating_add(1))?;
            }
            return Err(match error.type_ {
                ErrorType::EmptyFile => FbxError::Empty,
                ErrorType::UnrecognizedFileFormat => FbxError::OtherFormat,
                _ => FbxError::Damaged(error.description.to_lowercase()),
            });
        }
    };
    let metres = unit.map_or(scene.settings.unit_meters, f64::from);
    if metres > 0.0 && metres.is_finite() { Ok(File { scene, metres, encoding }) } else { Err(FbxError::Unit(metres)) }
}

/// Turns the file's right, up and front to X, Y and Z. `None` if they are there, or make no sense.
fn upright(axes: &ufbx::CoordinateAxes) -> Option<DAffine3> {
    let [right, up, front] = [axes.right, axes.up, axes.front].map(|axis| match axis {
        CoordinateAxis::PositiveX => DVec3::X,
        CoordinateAxis::NegativeX => DVec3::NEG_X,
        CoordinateAxis::PositiveY => DVec3::Y,
        CoordinateAxis::NegativeY => DVec3::NEG_Y,
        CoordinateAxis::PositiveZ => DVec3::Z,
        CoordinateAxis::NegativeZ => DVec3::NEG_Z,
        CoordinateAxis::Unknown => DVec3::ZERO,
    });
    let turn = DMat3::from_cols(right, up, front).transpose();
    (turn != DMat3::IDENTITY && turn.determinant() != 0.0).then(|| DAffine3::from_mat3(turn))
}
