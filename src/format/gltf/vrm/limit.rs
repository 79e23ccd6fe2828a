//! `VRMC_springBone_limit`, in its draft and in 1.0.

use glam::DQuat;
use serde::Deserialize;
use serde_json::Value;

use crate::format::gltf::extensions::SPRING_LIMIT;
use crate::rig::physics::{AngleLimit, Reach};

#[derive(Deserialize)]
struct Kinds {
    cone: Option<Opening>,
    hinge: Option<Opening>,
    spherical: Option<Patch>,
}

#[derive(Deserialize)]
struct Opening {
    angle: f64,
    rotation: Option<[f64; 4]>,
}

/// The other names are an early draft's.
#[derive(Deserialize)]
struct Patch {
    #[serde(alias = "phi")]
    pitch: f64,
    #[serde(alias = "theta")]
    yaw: f64,
    rotation: Option<[f64; 4]>,
}

#[derive(Debug, thiserror::Error)]
pub enum LimitError {
    #[error("its version is {0}")]
    Version(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it is not just one of cone, hinge and spherical")]
    NotOneKind,
    #[error("an angle is negative, or its rotation is zero")]
    OutOfRange,
}

/// The limit among a joint's extensions.
pub fn read(extensions: &Value) -> Result<Option<AngleLimit>, LimitError> {
    let Some(written) = extensions.get(SPRING_LIMIT) else { return Ok(None) };
    // UniVRM has written it with no version.
    if let Some(version) = written["specVersion"].as_str().filter(|version| !["1.0", "1.0-draft"].contains(version)) {
        return Err(LimitError::Version(version.to_owned()));
    }
    let Kinds { cone, hinge, spherical } = Kinds::deserialize(&written["limit"])?;
    let (reach, least, rotation) = match (cone, hinge, spherical) {
        (Some(Opening { angle, rotation }), None, None) => (Reach::Cone { angle }, angle, rotation),
        (None, Some(Opening { angle, rotation }), None) => (Reach::Hinge { angle }, angle, rotation),
        (None, None, Some(Patch { pitch, yaw, rotation })) => {
            (Reach::Spherical { pitch, yaw }, pitch.min(yaw), rotation)
        }
        _ => return Err(LimitError::NotOneKind),
    };
    let turn = rotation.map_or(DQuat::IDENTITY, DQuat::from_array).normalize();
    if least < 0.0 || !turn.is_finite() {
        return Err(LimitError::OutOfRange);
    }
    Ok(Some(AngleLimit { reach, turn }))
}
