//! Why a glTF file cannot be read.

use std::path::Path;

use crate::base::files::FileError;
use crate::base::limits::OverLimit;
use crate::base::mistake::Mistake;
use crate::format::cannot_load;

#[derive(Debug, thiserror::Error)]
pub enum GltfError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error(
        "it is neither glTF nor GLB, and its name does not end in `.fbx` or `.bvh`; export the rig as one of those"
    )]
    OtherFormat,
    #[error("the GLB container is damaged or cut short: {0}")]
    Container(#[from] Damage),
    #[error("its JSON is not valid glTF: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is glTF {0}, and only version 2 is read")]
    Version(String),
    #[error("it needs a reader of glTF {0}, and this is one of 2.0")]
    MinVersion(String),
    #[error("{0}")]
    Text(Mistake),
    #[error("it requires the extension {0}, which this build of rigprobe does not read")]
    Extension(String),
    #[error("its {0} extension is not valid: {1}")]
    InExtension(&'static str, serde_json::Error),
    #[error("it refers to {kind} {index}, but has only {count}")]
    Dangling { kind: &'static str, index: usize, count: usize },
    #[error("{kind} {index} {fault}")]
    Invalid { kind: &'static str, index: usize, fault: Fault },
}

impl GltfError {
    pub(super) fn in_file(self, path: &Path) -> Mistake {
        if let Self::Text(mistake) = self { mistake } else { cannot_load(path, self) }
    }
}

pub fn invalid(kind: &'static str, index: usize, fault: Fault) -> GltfError {
    GltfError::Invalid { kind, index, fault }
}

/// What is wrong with the chunks of a GLB.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("its header promises {promised} bytes and the file has {found}")]
    ShortFile { promised: usize, found: usize },
    #[error("a chunk promises {promised} bytes and {found} follow")]
    ShortChunk { promised: usize, found: usize },
    #[error("it does not start with JSON")]
    NoJson,
}

/// What is wrong with one item of a document. Each message follows the item's kind and index.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("has a triangle with a vertex that it does not have")]
    StrayVertex,
    #[error("has a joint outside the scene")]
    JointOutsideScene,
    #[error("has too few inverse bind matrices")]
    FewBindMatrices,
    #[error("has attributes of different lengths")]
    UnevenAttributes,
    #[error("has an unknown type")]
    UnknownType,
    #[error("has an unknown interpolation")]
    UnknownInterpolation,
    #[error("has an unknown component type")]
    UnknownComponentType,
    #[error("has an unknown index type")]
    UnknownIndexType,
    #[error("runs past its buffer view")]
    PastView,
    #[error("runs past its buffer")]
    PastBuffer,
    #[error("has two parents")]
    TwoParents,
    #[error("has more sparse values than elements")]
    ManySparseValues,
    #[error("has a sparse index past its end")]
    StraySparseIndex,
    #[error("has no data")]
    NoData,
    #[error("is not base64")]
    NotBase64,
    #[cfg(feature = "meshopt")]
    #[error("is not valid meshopt data")]
    BadMeshopt,
    #[cfg(feature = "draco")]
    #[error("is not valid Draco data: {0}")]
    BadDraco(String),
    #[cfg(feature = "draco")]
    #[error("has no Draco data for {0}")]
    NoDracoAttribute(String),
    #[error("is not valid base64: {0}")]
    BadBase64(base64::DecodeError),
    #[error("is at `{0}`; a buffer must be a file in the asset's own folder or below it")]
    Outside(String),
    #[error("has {has} bytes, and a view needs {needs}")]
    Short { has: usize, needs: u64 },
    #[error("should have {0} numbers to an element")]
    Width(usize),
    #[error("uses a joint that skin {skin} does not have")]
    StrayJoint { skin: usize },
    #[error("has a channel with the unknown path `{0}`")]
    UnknownPath(String),
    #[error("has a sampler ({0}) {1}")]
    Sampler(usize, SamplerFault),
}

#[derive(Debug, thiserror::Error)]
pub enum SamplerFault {
    #[error("with an unknown interpolation")]
    Interpolation,
    #[error("whose key times are missing, out of order or not finite")]
    Times,
    #[error("with {keys} keys but {values} values")]
    Counts { keys: usize, values: usize },
}
