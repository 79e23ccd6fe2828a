//! Probes about touching the ground.

mod detect;
mod feet;
pub mod foot_slip;
mod stance;
