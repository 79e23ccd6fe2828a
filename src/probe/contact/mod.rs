//! Probes about touching the ground.

mod feet;
pub mod foot_slip;
mod stance;
