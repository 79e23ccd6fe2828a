//! The page's data is a set of blocks, so that a browser decodes only the one that is being looked at.
//!
//! A block is JSON and a list of series of whole numbers, in postcard's encoding, deflated, in base64.
//! Base64 has no `<`, so no name can end the element that holds it.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use crate::snapshot::PackedNumbers;

pub fn element(name: impl std::fmt::Display, json: &impl Serialize, series: &[PackedNumbers]) -> String {
    // Neither can fail: every key is text, and every length is known.
    let json = serde_json::to_string(json).unwrap_or_default();
    let plain = postcard::to_allocvec(&(json, series)).unwrap_or_default();
    let text = STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&plain, 6));
    format!("<script type=\"application/octet-stream\" id=\"block-{name}\">{text}</script>\n")
}
