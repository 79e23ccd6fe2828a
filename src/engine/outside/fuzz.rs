//! The child protocol, as the fuzzer enters it.

use std::path::Path;
use std::time::Duration;

use super::command::Session;
use super::{Request, Step};
use crate::trace::Spool;

/// What a child that prints `file` answers to a request for two samples.
pub fn answer(file: &Path) -> Option<Spool> {
    let step = |time| Step {
        time,
        dt: 1.0,
        clips: Vec::new(),
        root: None,
        channels: Vec::new(),
        impulses: Vec::new(),
        drives: Vec::new(),
        reset: false,
        sample: true,
    };
    let request = Request {
        rig: file.to_owned(),
        options: serde_json::Value::Null,
        skin: None,
        bones: Vec::new(),
        channels: Vec::new(),
        physics: true,
        steps: vec![step(0.0), step(1.0)],
    };
    let (words, timeout) = (["cat".to_owned(), file.to_str()?.to_owned()], Duration::from_secs(60));
    let mut session = Session::start(&words, file.parent()?, timeout).ok()?;
    session.clips(file, timeout).ok()?;
    session.run(&request, timeout).ok()
}
