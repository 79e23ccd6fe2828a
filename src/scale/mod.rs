//! Unit conversion and rest/bind rebase of glTF files, and the proof that a file is the result of one.
//!
//! ```text
//! source ─▶ plan ─▶ writes ─▶ apply ─▶ package ─reload─▶ candidate
//!             └──────────────────▶ proof ◀───────────────────┘
//! ```
//!
//! The plan says which nodes are affected. The proof never sees `writes`, and works out every multiplier anew.

mod apply;
mod class;
mod extensions;
mod json;
mod model;
mod package;
mod plan;
mod plants;
mod policy;
mod pose;
mod proof;
#[cfg(test)]
mod tests;
mod writes;

use std::fmt::{self, Display};
use std::path::Path;

pub use class::{Class, axis_error};
pub use package::{BufferFile, Package};
pub use plan::{Operation, Rebase, Request};
pub use plants::{Defect, PLANTS};
pub use policy::POLICY;
pub use proof::Proof;

use self::model::Model;
use self::plan::Plan;
use crate::base::mistake::Mistake;
use crate::format::gltf::asset::Asset;

/// One thing in the source that stands in the way.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Obstacle {
    /// A JSON pointer, which is empty for the file as a whole.
    pub pointer: String,
    pub reason: String,
}

impl Obstacle {
    fn new(pointer: impl Display, reason: impl Display) -> Self {
        Self { pointer: pointer.to_string(), reason: reason.to_string() }
    }
}

impl Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.pointer.is_empty() { "" } else { ": " };
        write!(formatter, "{}{separator}{}", self.pointer, self.reason)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ScaleError {
    /// The operation cannot be done, or proved, on this source. Never empty.
    #[error("{}", listed(.0).collect::<Vec<_>>().join("\n"))]
    Refused(Vec<Obstacle>),
    #[error(transparent)]
    Mistake(#[from] Mistake),
}

impl From<Obstacle> for ScaleError {
    fn from(obstacle: Obstacle) -> Self {
        Self::Refused(vec![obstacle])
    }
}

/// A line for each obstacle, cut short if there are many.
pub fn listed(obstacles: &[Obstacle]) -> impl Iterator<Item = String> {
    const MOST: usize = 20;
    let more = (obstacles.len() > MOST).then(|| format!("and {} more", obstacles.len() - MOST));
    obstacles.iter().take(MOST).map(Obstacle::to_string).chain(more)
}

fn unless_refused(obstacles: Vec<Obstacle>) -> Result<(), ScaleError> {
    if obstacles.is_empty() { Ok(()) } else { Err(ScaleError::Refused(obstacles)) }
}

/// Proves any tool's output. `in_place` is whether it must be the source with only the lengths edited; by
/// default it must if it is laid out as the source is.
pub fn prove(
    source: &Asset,
    candidate: &Asset,
    request: &Request,
    in_place: Option<bool>,
) -> Result<Proof, ScaleError> {
    let model = Model::read(source)?;
    let (plan, obstacles) = Plan::new(&model, request)?;
    unless_refused(obstacles)?;
    proof::prove(&plan, candidate, in_place)
}

/// Makes the files that would be written at `output`, and proves what those bytes load as. Writes nothing.
pub fn rescale(
    source: &Asset,
    request: &Request,
    output: &Path,
    defect: Option<&Defect>,
) -> Result<(Package, Proof), ScaleError> {
    let model = Model::read(source)?;
    let (plan, mut obstacles) = Plan::new(&model, request)?;
    let mut edited = match apply::apply(&plan) {
        Err(ScaleError::Refused(more)) => {
            obstacles.extend(more);
            return Err(ScaleError::Refused(obstacles));
        }
        other => unless_refused(obstacles).and(other)?,
    };
    if apply::apply(&plan)? != edited {
        return Err(Obstacle::new("", "the writer gave other bytes when run again, which is a bug in rigprobe").into());
    }
    if let Some(defect) = defect {
        edited = defect.plant_in(&plan, edited)?;
    }
    let package = Package::new(source, edited, output)?;
    let proof = proof::prove(&plan, &package.reload()?, Some(true))?;
    Ok((package, proof))
}
