//! The keys that add parts, springs, colliders and a camera to a rig.

mod camera;
mod collider;
mod material;
mod part;
mod spring;

pub use camera::CameraSpec;
pub use collider::{ColliderSpec, Direction};
pub use material::Preset;
pub use part::PartSpec;
pub use spring::{SpringKeys, SpringSpec};

use crate::base::mistake::Mistake;
use crate::base::yaml::{Entries, Placed};
use crate::rig::Rig;
use crate::rig::physics::{Chain, Mass, PartKind, Physics};

pub fn add(
    physics: &mut Physics,
    rig: &Rig,
    colliders: &Entries<ColliderSpec>,
    parts: &Entries<PartSpec>,
    springs: &Entries<SpringSpec>,
) -> Result<(), Mistake> {
    let taken = |name: &Placed<String>, names: Vec<&str>| match names.contains(&name.as_str()) {
        true => Err(name.mistake(format!("the rig already has something called `{}`", name.value))),
        false => Ok(()),
    };
    for (name, spec) in &colliders.0 {
        taken(name, physics.collider_names())?;
        physics.colliders.push(spec.build(name, rig)?);
    }
    let first = physics.parts.len();
    let index_of = |wanted: &Placed<String>| {
        let names = || parts.0.iter().map(|(name, _)| name.as_str());
        let found = names().position(|name| name == wanted.value).map(|index| first + index);
        found.ok_or_else(|| Mistake::unknown("part", wanted, names()).at(&wanted.origin))
    };
    let parts = parts.0.iter().map(|(name, spec)| (name, spec.build(name, rig, physics, &index_of)));
    let springs = springs.0.iter().map(|(name, spec)| (name, spec.build(name, rig, physics)));
    for (name, part) in parts.chain(springs).collect::<Vec<_>>() {
        taken(name, physics.part_names())?;
        physics.parts.push(part.map_err(|mistake| mistake.at(&name.origin))?);
    }
    Ok(())
}

pub fn apply_preset(physics: &mut Physics, preset: Preset) {
    for part in &mut physics.parts {
        if let PartKind::Chain(Chain { material, .. }) | PartKind::Mass(Mass { material, .. }) = &mut part.kind {
            *material = material.and_then(|material| preset.adjust(material));
        }
    }
}
