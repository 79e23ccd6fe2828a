//! Probes of where things are.

pub mod follows;
pub mod gaps;
pub mod no_interpenetration;
pub mod stays_within;
