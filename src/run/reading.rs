//! What a verdict keeps of a measurement.

use crate::base::quantity::Dimension;
use crate::probe::{Limits, Remarks, Spot, Violation};

#[derive(Clone, Debug)]
pub struct Reading {
    pub value: f64,
    pub dimension: Dimension,
    pub limits: Limits,
    /// It has a fault that the value does not show.
    pub breach: bool,
    pub at: Option<Spot>,
    /// Empty unless the test is violated.
    pub violations: Vec<Violation>,
    pub remarks: Remarks,
    pub details: serde_json::Value,
}
