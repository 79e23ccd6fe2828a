//! What can be wrong with a trace from outside.

use std::io;

use super::file::VERSION;
use crate::base::limits::OverLimit;
use crate::base::text::counted;
use crate::rig::HierarchyError;

#[derive(Debug, thiserror::Error)]
pub enum TraceError {
    #[error("this is not a trace's header: {}", in_line(.0))]
    NotHeader(serde_json::Error),
    #[error("this is not a sample: {}", in_line(.0))]
    NotSample(serde_json::Error),
    #[error("the trace is version {0}, and this rigprobe reads version {VERSION}")]
    Version(u32),
    #[error("two bones are called `{0}`")]
    SameName(String),
    #[error("`parents` must hold one index, or null, for each bone")]
    Parents,
    #[error("the sample at {time} s {fault}")]
    Sample { time: f64, fault: SampleFault },
    #[error("it sent {} for the {wanted} that were asked for", counted(*.sent, "sample"))]
    SampleCount { sent: usize, wanted: usize },
    #[error("it had sent all {0} samples, and should have ended")]
    Unended(usize),
    #[error("the sample for {wanted} s says that it is at {sent} s")]
    Mistimed { sent: f64, wanted: f64 },
    #[error("the trace has none of the rig's bones")]
    OtherRig,
    #[error("it cannot be put by: {0}")]
    Unwritten(io::Error),
    #[error("the trace cannot be read back: {0}")]
    Unread(io::Error),
    #[error(transparent)]
    Hierarchy(#[from] HierarchyError),
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
}

#[derive(Debug, thiserror::Error)]
pub enum SampleFault {
    #[error("has {transforms} transforms for {bones} bones")]
    Transforms { transforms: usize, bones: usize },
    #[error("has a transform that is not {0} numbers")]
    Numbers(usize),
    #[error("is not later than the one before")]
    Order,
    #[error("has other channels than the first")]
    Channels,
}

/// The error without serde_json's line number, which is always 1.
fn in_line(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
