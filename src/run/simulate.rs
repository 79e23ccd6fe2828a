//! From a setup to a recording, whichever kind of engine makes it.

use std::sync::Arc;

use super::mutating::Mutation;
use super::player::{Altered, BuiltinPlayer};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::base::yaml::Node;
use crate::case::Setup;
use crate::engine::{self, Builtin, EngineSpec, OutsideSpec, Workbench};
use crate::probe::{Outfits, Reads, Recording, Refusal};
use crate::rig::{Rig, RigCache};
use crate::schedule::Timeline;
use crate::trace::{Reader, Trace, TraceWriter};

/// An outside engine's answer is held as it came, and then again as a trace.
const OUTSIDE_OVERHEAD: u64 = 3;

const KEYED_SUBSTEPS: u32 = 8;

/// What one worker makes runs with.
pub struct Tools<'a> {
    pub rigs: &'a RigCache,
    pub workbench: Workbench<'a>,
}

/// How a run differs from what its case says.
#[derive(Clone, Default)]
pub struct Alteration {
    /// Only the run under test has it, and not the variants that it is compared with.
    pub plant: Option<&'static Plant>,
    /// The same goes for this, which is laid over the trace.
    pub mutation: Option<Mutation>,
    /// In place of a generated rig's keys, in the variants too.
    pub rig: Option<Node>,
}

#[derive(Clone)]
enum Source<'a> {
    Builtin(Builtin),
    Outside(&'a OutsideSpec),
    Recorded(Arc<Trace>),
}

/// A run whose size is known and within the limits, and which has not yet been simulated.
pub struct Prepared<'a> {
    setup: &'a Setup,
    source: Source<'a>,
    rig: Arc<Rig>,
    timeline: Timeline,
    alteration: Alteration,
}

impl<'a> Prepared<'a> {
    /// `original` is the run that this one is a variant of.
    pub fn new(setup: &'a Setup, tools: &Tools, original: Option<&Self>) -> Result<Self, Refusal> {
        let rig = original.and_then(|original| original.alteration.rig.clone());
        Self::altered(setup, tools, original, Alteration { rig, ..Alteration::default() })
    }

    pub fn altered(
        setup: &'a Setup,
        tools: &Tools,
        original: Option<&Self>,
        alteration: Alteration,
    ) -> Result<Self, Refusal> {
        let is_built = |original: &&Self| !original.rig.is_foreign() && !matches!(original.source, Source::Recorded(_));
        let build = || match original.filter(|_| setup.keeps_rig).filter(is_built) {
            Some(original) => Ok(Some(original.rig.clone())),
            None => setup.rig.as_ref().map(|rig| rig.build_from(alteration.rig.as_ref(), tools.rigs)).transpose(),
        };
        let needed = |rig: Option<Arc<Rig>>| {
            rig.ok_or_else(|| Mistake::new("this engine needs a `rig`").at(&setup.schedule.origin))
        };
        let (source, rig) = match &setup.engine {
            Some(EngineSpec::Recorded(file)) => {
                let recorded =
                    TraceWriter::read(&file.origin.resolve(file)).map_err(|mistake| mistake.at(&file.origin))?;
                let (rig, trace) = recorded.adopt(build()?.as_ref(), 1.0).map_err(|why| file.mistake(why))?;
                let timeline = setup.schedule.describe(&rig, trace.times())?;
                return Ok(Self { setup, source: Source::Recorded(Arc::new(trace)), rig, timeline, alteration });
            }
            Some(EngineSpec::Outside(spec)) => {
                match setup.rig.as_ref().and_then(|rig| Some((rig, rig.foreign_file(tools.rigs)?))) {
                    Some((rig, file)) => {
                        (Source::Outside(spec), Arc::new(rig.foreign(tools.workbench.clips(spec, &file)?)?))
                    }
                    None => (Source::Outside(spec), needed(build()?)?),
                }
            }
            Some(EngineSpec::Builtin(engine)) => (Source::Builtin(*engine), needed(build()?)?),
            None => needed(build()?).map(|rig| (Source::Builtin(Builtin::native_to(&rig)), rig))?,
        };
        let timeline = setup.schedule.bind(&rig, original.map(|original| &original.timeline))?;
        Self { setup, source, rig, timeline, alteration }.within_limits()
    }

    /// The same rig on another timeline, if `change` gives one. A recording cannot be played again.
    pub fn retimed(&self, change: impl FnOnce(&Timeline, &Rig) -> Option<Timeline>) -> Option<Result<Self, Refusal>> {
        let timeline = change(&self.timeline, &self.rig).filter(|_| !matches!(self.source, Source::Recorded(_)))?;
        let (source, rig, alteration) = (self.source.clone(), self.rig.clone(), self.alteration.clone());
        Some(Self { setup: self.setup, source, rig, timeline, alteration }.within_limits())
    }

    fn within_limits(self) -> Result<Self, Refusal> {
        let steps = self.timeline.most_steps().saturating_add(self.own_steps());
        limits::STEPS.check(steps).map_err(|over| self.at_schedule(over))?;
        Ok(self)
    }

    fn own_steps(&self) -> u64 {
        if let Source::Builtin(engine) = self.source { engine.own_steps(&self.timeline) } else { 0 }
    }

    /// The same run with the steps that its trace leaves out, if there are any. Keyed motion has
    /// no steps but is known between frames, so that is sampled, and a turning bone keeps to its arc.
    pub fn with_every_step(&self) -> Option<Result<Self, Refusal>> {
        let between = matches!(self.source, Source::Builtin(Builtin::Keyframes)).then_some(KEYED_SUBSTEPS);
        let skips = self.timeline.skips_steps() || self.own_steps() > 0 || between.is_some();
        self.retimed(|timeline, _| skips.then(|| timeline.recording_every_step(between)))
    }

    fn samples(&self) -> u64 {
        self.timeline.most_samples().saturating_add(if self.timeline.records_every_step { self.own_steps() } else { 0 })
    }

    fn trace_bytes(&self) -> u64 {
        match &self.source {
            Source::Builtin(_) => Trace::bytes_for(&self.rig, self.samples()),
            Source::Outside(_) => Trace::bytes_for(&self.rig, self.samples()).saturating_mul(OUTSIDE_OVERHEAD),
            Source::Recorded(trace) => Trace::bytes_for(&self.rig, trace.times().len() as u64),
        }
    }

    fn at_schedule(&self, why: impl std::fmt::Display) -> Mistake {
        Mistake::new(why).at(&self.setup.schedule.origin)
    }

    /// Whether the whole trace is kept for a probe that reads so much. Only our own engines can play a run again,
    /// and the times of an engine's own steps are not known until it has taken them.
    fn is_kept_for(&self, reads: Reads) -> bool {
        let can_stream =
            matches!(self.source, Source::Builtin(_)) && !(self.timeline.records_every_step && self.own_steps() > 0);
        match reads {
            Reads::Everything => true,
            Reads::Passes => !can_stream || limits::KEPT_BYTES.check(self.trace_bytes()).is_ok(),
            Reads::Rig | Reads::Frames(_) | Reads::Bones(_) => !can_stream,
        }
    }

    /// No less than will be kept.
    pub fn bytes_kept_for(&self, reads: Reads) -> u64 {
        let may_keep = self.is_kept_for(reads) || matches!(reads, Reads::Bones(_));
        if may_keep { self.trace_bytes().min(limits::TRACE_BYTES.value()) } else { 0 }
    }

    /// Plays the run, and keeps all of it.
    pub fn simulate(self, tools: &Tools) -> Result<Recording, Refusal> {
        self.open_for(&[Reads::Everything], tools)
    }

    /// The whole run, if one of these probes needs that. Otherwise it is not played yet, and has a `player`.
    pub fn open_for(self, reads: &[Reads], tools: &Tools) -> Result<Recording, Refusal> {
        let is_kept = reads.iter().any(|&reads| self.is_kept_for(reads));
        if is_kept {
            limits::TRACE_BYTES.check(self.trace_bytes()).map_err(|over| self.at_schedule(over))?;
        }
        let is_played = !matches!(self.source, Source::Recorded(_));
        if is_played && !self.timeline.steps().any(|step| step.sample) {
            return Err(self.at_schedule("every sample falls inside a hitch").into());
        }
        let samples = self.samples() as usize;
        let Self { setup, source, rig, mut timeline, alteration: Alteration { plant, mutation, .. } } = self;
        let origin = &setup.schedule.origin;
        let recording = |rig: Arc<Rig>, timeline: Timeline, trace| {
            let outfits = rig.spine.clone().filter(|_| is_played).map(|spine| {
                let timeline = timeline.clone();
                Outfits::new(Box::new(move || engine::outfits(&spine, &timeline)))
            });
            Recording { rig, timeline, trace, plant, outfits, player: None }
        };
        let (rig, trace) = match source {
            Source::Builtin(engine) => {
                let mut trace =
                    if is_kept { Trace::of(&rig, samples) } else { Trace::outline(&rig, timeline.sample_times()) };
                trace.channels.extend(engine.own_channels(&rig, &timeline));
                let (mut run, player) =
                    (recording(rig, timeline, trace), BuiltinPlayer { engine, mutation, origin: origin.clone() });
                if is_kept {
                    let stream = player.play(&run.rig, &run.timeline, plant)?;
                    Reader::new(stream).fill(&mut run.trace, |_| {}).map_err(|mistake| mistake.at(origin))?;
                } else {
                    run.player = Some(Box::new(player));
                }
                return Ok(run);
            }
            Source::Recorded(trace) => (rig, Arc::unwrap_or_clone(trace)),
            Source::Outside(spec) => {
                let original = setup.rig.as_ref().and_then(|rig| rig.unchanged_file());
                let (answered, trace) = tools.workbench.run(spec, &rig, original, &timeline)?;
                timeline.root_motion =
                    timeline.root_motion.and_then(|bone| answered.bone_named(&rig.bones[bone].name).ok());
                (answered, trace)
            }
        };
        let Some(mutation) = mutation else { return Ok(recording(rig, timeline, trace)) };
        let mut mutated = trace.without_samples();
        let stream = Altered::new(Box::new(trace.stream()), Some(mutation.start(&rig)), origin);
        Reader::new(Box::new(stream)).fill(&mut mutated, |_| {})?;
        Ok(recording(rig, timeline, mutated))
    }
}
