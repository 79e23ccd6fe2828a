//! A run's `rig`, `engine` and `schedule`, and laying defaults and variants over them.

use super::folder::is_yaml;
use super::layers::Layers;
use super::library::Library;
use crate::author::{Population, RigSpec};
use crate::base::mistake::{Mistake, Mistakes};
use crate::base::window::Marks;
use crate::base::yaml::{self, Kind, Node};
use crate::engine::EngineSpec;
use crate::probe::Overlay;
use crate::schedule::ScheduleSpec;

/// How many `*.rig.yaml` files may name one another in a row.
const MOST_RIG_FILES: usize = 8;

pub struct Setup {
    /// Only a recording can do without.
    pub rig: Option<RigSpec>,
    /// By default, the rig's own.
    pub engine: Option<EngineSpec>,
    pub schedule: ScheduleSpec,
    /// Set in a variant whose rig is that of the run that it is laid over.
    pub keeps_rig: bool,
}

#[derive(Clone)]
pub struct WrittenSetup {
    rig: Node,
    engine: Option<Node>,
    schedule: Node,
    /// Whether the files that the case names should be on this machine.
    files_expected: bool,
    /// Which rig of a generated population this run takes.
    pub member: u64,
    keeps_rig: bool,
}

impl WrittenSetup {
    pub fn of(layers: &Layers, files_expected: bool) -> Result<Self, Mistake> {
        let nothing = layers.own().with(Kind::Null);
        let mut setup =
            Self { rig: nothing.clone(), engine: None, schedule: nothing, files_expected, member: 0, keeps_rig: false };
        layers.each("rig").into_iter().try_for_each(|rig| setup.lay_rig(rig, 0))?;
        for schedule in layers.each("schedule") {
            setup.lay_schedule(schedule);
        }
        for engine in layers.each("engine") {
            setup.lay_engine(engine);
        }
        if setup.rig.is_null() && !setup.is_recorded() {
            return Err(layers.own().mistake("the case names no rig").help("add `rig: FILE.glb`, or an inline rig"));
        }
        Ok(setup)
    }

    pub fn overlaid(&self, overlay: &Overlay) -> Result<Self, Mistake> {
        let mut setup = Self { keeps_rig: overlay.rig.is_none(), ..self.clone() };
        overlay.rig.iter().try_for_each(|rig| setup.lay_rig(rig, 0))?;
        if let Some(schedule) = &overlay.schedule {
            setup.lay_schedule(schedule);
        }
        if let Some(engine) = &overlay.engine {
            setup.lay_engine(engine);
        }
        Ok(setup)
    }

    pub fn rig(&self) -> Result<RigSpec, Mistake> {
        let rig = RigSpec::read(&self.rig, self.member)?;
        if self.files_expected {
            rig.check_file()?;
        }
        Ok(rig)
    }

    /// Most axes leave the rig alone, and their cells then share one.
    fn shared_rig(&self, library: &Library) -> Result<RigSpec, Mistake> {
        let mut last = library.last_rig.borrow_mut();
        match last.as_ref().filter(|(node, member, _)| *member == self.member && node.is_same(&self.rig)) {
            Some((.., rig)) => Ok(rig.clone()),
            None => Ok(last.insert((self.rig.clone(), self.member, self.rig()?)).2.clone()),
        }
    }

    /// How many rigs are generated, if any are.
    pub fn population(&self) -> Result<Option<u64>, Mistake> {
        Ok(Population::of(&self.rig)?.map(|population| population.count()))
    }

    /// A generated rig's keys, with what the case lays over them.
    pub fn with_additions(&self, generated: &Node) -> Result<Node, Mistake> {
        Ok(Population::of(&self.rig)?
            .map_or_else(|| generated.clone(), |population| population.with_additions(generated)))
    }

    /// The case's schedule, over the one that a generated rig comes with.
    pub fn schedule(&self) -> Result<Node, Mistake> {
        Ok(match Population::of(&self.rig)?.and_then(|population| population.schedule(self.member)) {
            Some(own) if self.schedule.is_null() => own,
            Some(own) => schedule_over(&own, &self.schedule),
            None => self.schedule.clone(),
        })
    }

    pub fn check(&self, marks: &Marks, library: &Library, mistakes: &mut Mistakes) -> Option<Setup> {
        let rig = mistakes.note((!self.rig.is_null()).then(|| self.shared_rig(library)).transpose());
        let engine = mistakes
            .note(self.engine.as_ref().map(|engine| EngineSpec::read(engine, &library.engine_names())).transpose());
        let schedule =
            mistakes.note(ScheduleSpec::read(&self.schedule().unwrap_or_else(|_| self.schedule.clone()), marks));
        Some(Setup { rig: rig?, engine: engine?, schedule: schedule?, keeps_rig: self.keeps_rig })
    }

    fn lay_rig(&mut self, over: &Node, depth: usize) -> Result<(), Mistake> {
        let mut over = match over.kind {
            Kind::Scalar(_) => over.with_entries([(over.with_text("file"), over.clone())]),
            Kind::List(_) => return Err(over.expected("a path or a map")),
            _ => over.clone(),
        };
        if let Some(file) = over.get("file").cloned() {
            // A file takes the place of an inline rig; it keeps only what was added to another file.
            if self.rig.get("file").is_none()
                && ["bones", "generate", "spine"].iter().any(|key| self.rig.get(key).is_some())
            {
                self.rig = self.rig.filtered(|key| ["units", "up"].contains(&key));
            }
            let path = file.origin.resolve(file.text()?);
            if is_yaml(&path) && self.files_expected {
                if depth == MOST_RIG_FILES {
                    return Err(file.mistake("these rig files name each other in a circle"));
                }
                self.rig = self.rig.without(&["file"]);
                self.lay_rig(&yaml::read(&path).map_err(|mistake| mistake.at(&file.origin))?, depth + 1)?;
                over = over.without(&["file"]);
            }
        }
        self.rig = self.rig.overlaid(&over);
        Ok(())
    }

    fn is_recorded(&self) -> bool {
        self.engine.as_ref().is_some_and(|engine| engine.get("recorded").is_some())
    }

    /// Naming an engine replaces the one before, with its options; options alone are laid over it.
    fn lay_engine(&mut self, over: &Node) {
        let over = if over.as_text().is_some() {
            over.with_entries([(over.with_text("name"), over.clone())])
        } else {
            over.clone()
        };
        let under = self.engine.take().filter(|_| EngineSpec::KINDS.iter().all(|kind| over.get(kind).is_none()));
        self.engine = Some(under.map_or_else(|| over.clone(), |under| under.overlaid(&over)));
    }

    fn lay_schedule(&mut self, over: &Node) {
        self.schedule = schedule_over(&self.schedule, over);
    }
}

fn schedule_over(under: &Node, over: &Node) -> Node {
    let replaced = ScheduleSpec::ALTERNATIVES.iter().filter(|pair| pair.iter().any(|key| over.get(key).is_some()));
    // Ways of sampling replace each other too: `{grid: 9}` over `{irregular: 9}` is a grid.
    let replaced: Vec<_> = replaced.flatten().copied().chain(over.get("sample").map(|_| "sample")).collect();
    under.without(&replaced).overlaid(over)
}
