//! Probes that judge each pose by itself.

pub mod bone_length;
pub mod finite;
