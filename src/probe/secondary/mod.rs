//! Probes of how motion starts and dies away.

pub mod at_rest;
pub mod energy_decay;
pub mod leads;
pub mod onset;
pub mod recovers;
mod ringing;
pub mod settle;
pub mod swings;
