//! Reads BVH motion capture: a skeleton, and one clip of evenly spaced frames.

mod frames;
mod hierarchy;
mod words;

use std::path::Path;
use std::sync::Arc;

use super::cannot_load;
use crate::base::encoding::{self, Encoding};
use crate::base::files;
use crate::base::limits::{self, OverLimit};
use crate::base::mistake::Mistake;
use crate::base::quantity::Metres;
use crate::rig::Contents;
use frames::Frames;
use words::Words;

#[derive(Debug, thiserror::Error)]
enum BvhError {
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error("it ends where {0} should be; is it cut short?")]
    Ends(&'static str),
    #[error("line {line} has `{found}` where {wanted} should be")]
    Unexpected { line: usize, wanted: &'static str, found: String },
    #[error("line {line} has `{found}`; write decimals with a point, and only spaces between numbers")]
    Comma { line: usize, found: String },
    #[error("line {line} has {found} numbers, but the joints have {wanted} channels")]
    Row { line: usize, found: usize, wanted: usize },
    #[error("line {line} promises {promised} frames, but {found} follow; correct it, unless the file is cut short")]
    FrameCount { line: usize, promised: usize, found: usize },
}

/// `unit` is the length of one unit of the file.
pub fn read(path: &Path, unit: Metres, encoding: Option<Encoding>) -> Result<Contents, Mistake> {
    let bytes = files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new)?;
    let text = encoding::text_of_rig(path, &bytes, encoding)?;
    parse(&text, unit).map_err(|error| cannot_load(path, error))
}

fn parse(text: &str, Metres(metres): Metres) -> Result<Contents, BvhError> {
    let words = &mut Words::new(text);
    let (bones, joints) = hierarchy::read(words, metres)?;
    let mut oddities = Vec::new();
    let frames = Frames::read(words, joints, metres, &mut oddities)?;
    let clips = frames.map(Frames::into_clip).map(Arc::new).into_iter().collect();
    Ok(Contents { bones, clips, oddities, ..Contents::default() })
}
