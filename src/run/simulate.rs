//! From a setup to a recording, whichever kind of engine makes it.

use std::sync::Arc;

use super::mutating::Mutation;
use super::player::{Motion, RunPlayer};
use crate::author::RigCache;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::base::yaml::Node;
use crate::case::Setup;
use crate::engine::{self, Builtin, EngineSpec, OutsideEngines, OutsideSpec};
use crate::probe::{Player, Reads, Recording, Refusal, SlotHistory};
use crate::rig::Rig;
use crate::schedule::Timeline;
use crate::trace::{Adopted, Spool, Trace};

/// An engine in Rust answers with all of its samples at once, in a form that is larger than a trace.
const OUTSIDE_OVERHEAD: u64 = 3;

const KEYED_SUBSTEPS: u32 = 8;

/// What one worker makes runs with.
pub struct Tools<'a> {
    pub rigs: &'a RigCache,
    pub outside: OutsideEngines<'a>,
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
enum Producer<'a> {
    Builtin(Builtin),
    Outside(&'a OutsideSpec),
    Recorded(Arc<Adopted>),
}

/// A run whose size is known and within the limits, and which has not yet been simulated.
pub struct Prepared<'a> {
    setup: &'a Setup,
    producer: Producer<'a>,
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
        let is_built =
            |original: &&Self| !original.rig.is_foreign() && !matches!(original.producer, Producer::Recorded(_));
        let build = || match original.filter(|_| setup.keeps_rig).filter(is_built) {
            Some(original) => Ok(Some(original.rig.clone())),
            None => setup.rig.as_ref().map(|rig| rig.build_from(alteration.rig.as_ref(), tools.rigs)).transpose(),
        };
        let needed = |rig: Option<Arc<Rig>>| {
            rig.ok_or_else(|| Mistake::new("this engine needs a `rig`").at(&setup.schedule.origin))
        };
        let (producer, rig) = match &setup.engine {
            Some(EngineSpec::Recorded(file)) => {
                let recorded = Spool::read(&file.origin.resolve(file)).map_err(|mistake| mistake.at(&file.origin))?;
                let (rig, trace) = recorded.adopt(build()?.as_ref(), 1.0).map_err(|why| file.mistake(why))?;
                let timeline = setup.schedule.describe(&rig, trace.outline.times())?;
                return Ok(Self { setup, producer: Producer::Recorded(Arc::new(trace)), rig, timeline, alteration });
            }
            Some(EngineSpec::Outside(spec)) => {
                match setup.rig.as_ref().and_then(|rig| Some((rig, rig.foreign_file(tools.rigs)?))) {
                    Some((rig, file)) => {
                        (Producer::Outside(spec), Arc::new(rig.foreign(tools.outside.clips(spec, &file)?)?))
                    }
                    None => (Producer::Outside(spec), needed(build()?)?),
                }
            }
            Some(EngineSpec::Builtin(engine)) => (Producer::Builtin(*engine), needed(build()?)?),
            None => needed(build()?).map(|rig| (Producer::Builtin(Builtin::native_to(&rig)), rig))?,
        };
        let timeline = setup.schedule.bind(&rig, original.map(|original| &original.timeline))?;
        Self { setup, producer, rig, timeline, alteration }.within_limits()
    }

    /// The same rig on another timeline, if `change` gives one. A recording cannot be played again.
    pub fn retimed(&self, change: impl FnOnce(&Timeline, &Rig) -> Option<Timeline>) -> Option<Result<Self, Refusal>> {
        let timeline = change(&self.timeline, &self.rig).filter(|_| !matches!(self.producer, Producer::Recorded(_)))?;
        let (producer, rig, alteration) = (self.producer.clone(), self.rig.clone(), self.alteration.clone());
        Some(Self { setup: self.setup, producer, rig, timeline, alteration }.within_limits())
    }

    fn within_limits(self) -> Result<Self, Refusal> {
        let steps = self.timeline.most_steps().saturating_add(self.own_steps());
        limits::STEPS.check(steps).map_err(|over| self.at_schedule(over))?;
        Ok(self)
    }

    fn own_steps(&self) -> u64 {
        if let Producer::Builtin(engine) = self.producer { engine.own_steps(&self.timeline) } else { 0 }
    }

    /// The same run with the steps that its trace leaves out, if there are any. Keyed motion has
    /// no steps but is known between frames, so that is sampled, and a turning bone keeps to its arc.
    pub fn with_every_step(&self) -> Option<Result<Self, Refusal>> {
        let between = matches!(self.producer, Producer::Builtin(Builtin::Keyframes)).then_some(KEYED_SUBSTEPS);
        let skips = self.timeline.skips_steps() || self.own_steps() > 0 || between.is_some();
        self.retimed(|timeline, _| skips.then(|| timeline.recording_every_step(between)))
    }

    fn samples(&self) -> u64 {
        self.timeline.most_samples().saturating_add(if self.timeline.records_every_step { self.own_steps() } else { 0 })
    }

    fn trace_bytes(&self) -> u64 {
        match &self.producer {
            Producer::Builtin(_) => Trace::bytes_for(&self.rig, self.samples()),
            Producer::Outside(_) => Trace::bytes_for(&self.rig, self.samples()).saturating_mul(OUTSIDE_OVERHEAD),
            Producer::Recorded(trace) => Trace::bytes_for(&self.rig, trace.outline.times().len() as u64),
        }
    }

    fn at_schedule(&self, why: impl std::fmt::Display) -> Mistake {
        Mistake::new(why).at(&self.setup.schedule.origin)
    }

    /// Whether the whole trace is kept for a probe that reads so much. The times of an engine's own steps are not known
    /// until it has taken them, so such a run always is.
    fn is_kept_for(&self, reads: Reads) -> bool {
        let can_stream = !(self.timeline.records_every_step && self.own_steps() > 0);
        match reads {
            Reads::Everything => true,
            Reads::Passes => !can_stream || limits::KEPT_BYTES.check(self.trace_bytes()).is_ok(),
            Reads::Rig | Reads::Frames(_) | Reads::Bones(_) => !can_stream,
        }
    }

    /// No less than will be kept.
    pub fn bytes_kept_for(&self, reads: Reads) -> u64 {
        let may_keep = self.is_kept_for(reads)
            || matches!(reads, Reads::Bones(_))
            || matches!(self.producer, Producer::Outside(_));
        if may_keep { self.trace_bytes().min(limits::TRACE_BYTES.value()) } else { 0 }
    }

    /// Plays the run, and keeps all of it.
    pub fn simulate(self, tools: &Tools) -> Result<Recording, Refusal> {
        self.open_for(&[Reads::Everything], tools)
    }

    /// The whole run, if one of these probes needs that. Otherwise it is not played yet, and has a `player`.
    pub fn open_for(self, reads: &[Reads], tools: &Tools) -> Result<Recording, Refusal> {
        let is_kept = reads.iter().any(|&reads| self.is_kept_for(reads));
        if is_kept || matches!(self.producer, Producer::Outside(_)) {
            limits::TRACE_BYTES.check(self.trace_bytes()).map_err(|over| self.at_schedule(over))?;
        }
        let is_played = !matches!(self.producer, Producer::Recorded(_));
        if is_played && !self.timeline.steps().any(|step| step.sample) {
            return Err(self.at_schedule("every sample falls inside a hitch").into());
        }
        let samples = self.samples() as usize;
        let Self { setup, producer, rig, mut timeline, alteration: Alteration { plant, mutation, .. } } = self;
        let (rig, outline, motion) = match producer {
            Producer::Builtin(engine) => {
                let mut outline = Trace::outline(&rig, if is_kept { Vec::new() } else { timeline.sample_times() });
                outline.channels.extend(engine.own_channels(&rig, &timeline));
                (rig, outline, Motion::Computed(engine))
            }
            Producer::Recorded(adopted) => (rig, adopted.outline.clone(), Motion::Given(adopted)),
            Producer::Outside(spec) => {
                let original = setup.rig.as_ref().and_then(|rig| rig.unchanged_file());
                let (answered, adopted) = tools.outside.run(spec, &rig, original, &timeline)?;
                timeline.root_motion =
                    timeline.root_motion.and_then(|bone| answered.bone_named(&rig.bones[bone].name).ok());
                (answered, adopted.outline.clone(), Motion::Given(Arc::new(adopted)))
            }
        };
        let slot_history = (rig.has_slots() && is_played).then(|| {
            let (rig, timeline) = (rig.clone(), timeline.clone());
            SlotHistory::new(Box::new(move || engine::slot_history(&rig, &timeline)))
        });
        let origin = &setup.schedule.origin;
        let player: Box<dyn Player> = Box::new(RunPlayer { motion, mutation, origin: origin.clone() });
        let mut run = Recording { rig, timeline, trace: outline, plant, slot_history, player: Some(player) };
        if is_kept {
            let mut trace = run.trace.with_room(if is_played { samples } else { run.trace.times().len() });
            run.reader()?.fill(&mut trace, |_| {}).map_err(|mistake| mistake.at(origin))?;
            (run.trace, run.player) = (trace, None);
        }
        Ok(run)
    }

    /// Plays the run, and keeps only what a probe that reads it alone needs.
    pub fn play_for(self, reads: Reads, tools: &Tools) -> Result<Recording, Refusal> {
        let mut run = self.open_for(&[reads], tools)?;
        if run.player.is_some() {
            run.trace = run.play_keeping(&[reads], |_| {})?;
        }
        Ok(run)
    }
}
