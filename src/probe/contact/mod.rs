//! Probes about touching the ground.

pub mod detect;
mod feet;
pub mod foot_slip;
mod stance;
