//! One worker's outside engines, kept alive from run to run.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::command::Session;
use super::{ClipInfo, EngineError, Factory, Request, Runtime, RuntimeError};
use crate::author::RigOnDisk;
use crate::base::mistake::Mistake;
use crate::base::text::listed;
use crate::base::{files, panics};
use crate::engine::{Launch, OutsideSpec};
use crate::format::{self, Export};
use crate::rig::{Clip, Rig};
use crate::schedule::{Timeline, stored_time_error};
use crate::trace::{Adopted, Spool, TraceError};

/// The least recently used is ended to make room for another.
const MOST_INSTANCES: usize = 4;

/// The outside engines that a run may use.
#[derive(Clone, Default)]
pub struct Runtimes {
    pub registered: Vec<(&'static str, Factory)>,
    pub allow_commands: bool,
}

enum Instance {
    Rust(Box<dyn Runtime>),
    Command(Session),
}

pub struct OutsideEngines<'a> {
    runtimes: &'a Runtimes,
    /// The most recently used is last.
    instances: RefCell<Vec<(Launch, Instance)>>,
}

impl<'a> OutsideEngines<'a> {
    pub fn new(runtimes: &'a Runtimes) -> Self {
        Self { runtimes, instances: RefCell::default() }
    }

    pub fn supports(&self, spec: &OutsideSpec) -> Result<Vec<String>, EngineError> {
        self.using(
            spec,
            |runtime| Ok(runtime.supports().into_iter().map(str::to_owned).collect()),
            |session| Ok(session.supports.clone()),
        )
    }

    /// The clips of a file that only the engine can read: their names and lengths, and no keys.
    pub fn clips(&self, spec: &OutsideSpec, file: &Path) -> Result<Vec<Clip>, EngineError> {
        let clips = self.using(spec, |runtime| runtime.clips(file), |session| session.clips(file, spec.timeout))?;
        let check = |ClipInfo { name, length, rate }: ClipInfo| {
            if length >= 0.0 && length.is_finite() && rate.is_none_or(|rate| rate > 0.0) {
                Ok(Clip::unread(name, length, rate))
            } else {
                Err(EngineError::failed(format!("gives the clip `{name}` an impossible length or rate")))
            }
        };
        clips.into_iter().map(check).collect()
    }

    /// `original` is the rig's own file, if the case has not changed the rig.
    pub fn run(
        &self,
        spec: &OutsideSpec,
        rig: &Arc<Rig>,
        original: Option<RigOnDisk>,
        timeline: &Timeline,
    ) -> Result<(Arc<Rig>, Adopted), EngineError> {
        let scratch;
        let file = match original {
            Some(file) => file,
            None => {
                scratch = tempfile::tempdir().map_err(Mistake::new)?;
                export(rig, scratch.path())?
            }
        };
        let request = Request::new(rig, &file, timeline, &spec.options)?;
        let supported = self.supports(spec)?;
        let missing: Vec<_> =
            request.features().filter(|feature| !supported.iter().any(|known| known == feature)).collect();
        if !missing.is_empty() {
            return Err(Mistake::new(format!(
                "this run needs {}, which the engine does not say that it supports",
                listed(missing)
            ))
            .at(&spec.origin)
            .into());
        }
        let in_rust = |runtime: &mut dyn Runtime| runtime.run(&request).map(Spool::of);
        let answer = self.using(spec, in_rust, |session| session.run(&request, spec.timeout).map(Ok))?;
        let wrong = |why: TraceError| EngineError::failed(format!("answered wrongly: {why}"));
        let mut answer = answer.map_err(wrong)?;
        retime(&mut answer, &request).map_err(wrong)?;
        let (seen, trace) = answer.adopt(Some(rig).filter(|rig| !rig.is_foreign()), file.metres).map_err(wrong)?;
        Ok((if Arc::ptr_eq(&seen, rig) { seen } else { Arc::new(seen.with_clips_of(rig)) }, trace))
    }

    /// Works on the engine, which is started if need be, and dropped if it panics or dies.
    fn using<T>(
        &self,
        spec: &OutsideSpec,
        in_rust: impl FnOnce(&mut dyn Runtime) -> Result<T, RuntimeError>,
        by_command: impl FnOnce(&mut Session) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let mut instances = self.instances.borrow_mut();
        let known =
            instances.iter().position(|(launch, _)| *launch == spec.launch).map(|index| instances.remove(index).1);
        let mut instance = known.map_or_else(|| self.start(spec), Ok)?;
        let (result, survives) = match &mut instance {
            Instance::Command(session) => (by_command(session), session.is_alive),
            Instance::Rust(runtime) => match panics::guard(|| in_rust(&mut **runtime)) {
                Ok(result) => (result.map_err(|error| EngineError::failed(format!("reports an error: {error}"))), true),
                Err(panic) => (Err(EngineError::failed(panic)), false),
            },
        };
        instances.extend(survives.then(|| (spec.launch.clone(), instance)));
        let excess = instances.len().saturating_sub(MOST_INSTANCES);
        instances.drain(..excess);
        result
    }

    fn start(&self, spec: &OutsideSpec) -> Result<Instance, EngineError> {
        match &spec.launch {
            Launch::Command { words, folder } if self.runtimes.allow_commands => {
                Session::start(words, folder, spec.timeout).map(Instance::Command)
            }
            Launch::Command { .. } => {
                let help = "if you trust the cases, pass `--allow-commands`, or call `Harness::allow_commands()`";
                Err(Mistake::new("this case runs a command, and commands are not allowed")
                    .at(&spec.origin)
                    .help(help)
                    .into())
            }
            Launch::Registered(name) => {
                let factory = self.runtimes.registered.iter().rfind(|(known, _)| known == name);
                let (_, factory) = factory
                    .ok_or_else(|| Mistake::new(format!("no engine `{name}` is registered")).at(&spec.origin))?;
                panics::guard(|| factory()).map(Instance::Rust).map_err(EngineError::failed)
            }
        }
    }
}

/// Named by its contents, because an engine may keep what it has loaded by path.
fn export(rig: &Rig, folder: &Path) -> Result<RigOnDisk, Mistake> {
    let Export { bytes, extension, metres, is_original } = format::export(rig)?;
    let path = folder.join(format!("rig-{:016x}.{extension}", xxh3_64(&bytes)));
    files::write_atomically(&path, &bytes).map_err(Mistake::new)?;
    Ok(RigOnDisk { path, metres, is_original })
}

/// Gives each sample the exact time that was asked for, which an f32 engine cannot.
fn retime(answer: &mut Spool, request: &Request) -> Result<(), TraceError> {
    let times: Vec<_> = request.steps.iter().filter(|step| step.sample).map(|step| step.time).collect();
    if answer.times.len() != times.len() || times.is_empty() {
        return Err(TraceError::SampleCount { sent: answer.times.len(), wanted: times.len() });
    }
    for (own, time) in answer.times.iter_mut().zip(times) {
        if (*own - time).abs() > stored_time_error(time) {
            return Err(TraceError::Mistimed { sent: *own, wanted: time });
        }
        *own = time;
    }
    Ok(())
}
