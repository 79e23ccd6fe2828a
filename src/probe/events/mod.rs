//! Probes of contacts, stops and touchdowns.

pub mod event;
pub mod event_rate;
mod from_poses;
mod occurrences;
