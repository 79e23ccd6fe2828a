//! The protocol that a `command` engine speaks. `docs/engines.md` specifies it.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::child::Child;
use super::{ClipInfo, EngineError, Request};
use crate::base::limits;
use crate::trace::{Spool, TraceError};

const PROTOCOL: u32 = 1;

#[derive(Deserialize)]
struct Hello {
    protocol: u32,
    supports: Vec<String>,
}

/// A line that ends an answer.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Closing {
    end: bool,
    error: Option<String>,
    clips: Option<Vec<ClipInfo>>,
}

pub struct Session {
    child: Child,
    pub supports: Vec<String>,
    /// False once the child has broken the protocol and been ended.
    pub is_alive: bool,
}

impl Session {
    pub fn start(words: &[String], folder: &Path, timeout: Duration) -> Result<Self, EngineError> {
        let child = Child::spawn(words, folder)
            .map_err(|error| EngineError::failed(format!("`{}` cannot be started: {error}", words[0])))?;
        let mut session = Self { child, supports: Vec::new(), is_alive: true };
        let line = session.receive(timeout)?;
        session.supports = match serde_json::from_str(&line) {
            Ok(Hello { protocol: PROTOCOL, supports }) => supports,
            Ok(Hello { protocol, .. }) => {
                return Err(session.abandon(format!("speaks protocol {protocol}, and this rigprobe speaks {PROTOCOL}")));
            }
            Err(error) => {
                let hello = json!({ "protocol": PROTOCOL, "supports": [] });
                return Err(session.abandon(format!("must start with {hello}, but sent `{line:.100}` ({error})")));
            }
        };
        Ok(session)
    }

    pub fn clips(&mut self, rig: &Path, timeout: Duration) -> Result<Vec<ClipInfo>, EngineError> {
        self.send(&json!({ "list_clips": rig.to_string_lossy() }))?;
        let line = self.receive(timeout)?;
        match self.closing(&line)? {
            Some(Closing { clips: Some(clips), .. }) => Ok(clips),
            _ => Err(self.abandon(format!("was asked for a list of clips, but sent `{line:.100}`"))),
        }
    }

    pub fn run(&mut self, request: &Request, timeout: Duration) -> Result<Spool, EngineError> {
        self.send(request)?;
        let wanted = request.steps.iter().filter(|step| step.sample).count();
        let (mut trace, mut bytes): (Option<Spool>, u64) = (None, 0);
        loop {
            let line = self.receive(timeout)?;
            bytes += line.len() as u64;
            limits::TRACE_BYTES.check(bytes).map_err(|over| self.abandon(format!("answered too much: {over}")))?;
            let added = match (self.closing(&line)?, &mut trace) {
                (Some(Closing { end: true, .. }), _) => {
                    return trace.ok_or_else(|| self.abandon("ended its answer before it sent a header"));
                }
                (_, None) => Spool::from_header(&line).map(|header| trace = Some(header)),
                (_, Some(trace)) if trace.times.len() == wanted => Err(TraceError::Unended(wanted)),
                (_, Some(trace)) => trace.add_line(&line),
            };
            added.map_err(|why| self.abandon(format!("answered `{line:.100}`: {why}")))?;
        }
    }

    fn send(&mut self, message: &impl serde::Serialize) -> Result<(), EngineError> {
        let mut line = serde_json::to_vec(message)
            .map_err(|error| EngineError::failed(format!("cannot be sent this run: {error}")))?;
        limits::PROTOCOL_LINE_BYTES.check(line.len() as u64).map_err(crate::base::mistake::Mistake::new)?;
        line.push(b'\n');
        // What it printed for an earlier run is not this one's.
        self.child.printed();
        self.child.send(line);
        Ok(())
    }

    fn receive(&mut self, timeout: Duration) -> Result<String, EngineError> {
        self.child.receive(timeout).map_err(|what| self.abandon(what))
    }

    /// `None` if the line is not one that ends an answer. After an error the child lives on.
    fn closing(&mut self, line: &str) -> Result<Option<Closing>, EngineError> {
        match serde_json::from_str(line) {
            Ok(Closing { error: Some(error), .. }) => {
                Err(EngineError::with_output(format!("reports an error: {error:.4000}"), self.child.printed()))
            }
            parsed => Ok(parsed.ok()),
        }
    }

    fn abandon(&mut self, what: impl Display) -> EngineError {
        self.is_alive = false;
        EngineError::with_output(what, self.child.kill())
    }
}
