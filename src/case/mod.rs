//! From a YAML file to checked runs: defaults, matrix, names and mistakes.

mod axis;
mod expectation;
mod folder;
mod layers;
mod library;
mod matrix;
mod member;
mod plants;
mod requires;
#[cfg(feature = "cli")]
pub mod schema;
mod setup;
mod variables;
mod versus;

use std::collections::HashSet;
use std::sync::Arc;

pub use expectation::{Check, Expectation, Measure, SNAPSHOT, SnapshotSpec};
pub use folder::{CaseFile, CaseFolder, FolderError, SEPARATOR, is_under, is_yaml};
use layers::{Defaults, Layers};
pub use library::Extensions;
use library::{Library, ProbeFiles};
use matrix::{Cell, Matrix};
use member::Member;
use requires::Requirements;
pub use setup::Setup;
use setup::WrittenSetup;
pub use versus::Margin;

use crate::author::RigCache;
use crate::base::limits;
use crate::base::mistake::{Mistake, Mistakes};
use crate::base::plant::Plant;
use crate::base::window::Marks;
use crate::base::yaml::Node;

pub struct Case {
    /// Why the case cannot run here, if it cannot. Its runs may then be stand-ins for the real ones.
    pub unmet: Option<String>,
    pub runs: Vec<Run>,
    pub plants: Vec<&'static Plant>,
}

/// One cell of a case's matrix.
pub struct Run {
    /// `axis=value` for each axis, in file order; then `rig=N` in a generated population.
    pub labels: Vec<String>,
    /// An error if this cell's rig could not be opened to list its clips.
    pub plan: Result<Plan, Mistake>,
}

impl Run {
    /// The start of its tests' names.
    pub fn name(&self, case: &CaseFile) -> String {
        case.name_with(&self.labels)
    }
}

pub struct Plan {
    pub about: Option<String>,
    pub setup: Setup,
    pub marks: Marks,
    pub expectations: Vec<Expectation>,
    /// Set in a generated population.
    pub member: Option<Member>,
}

/// Loads cases, reading each `_defaults.yaml` once.
pub struct Loader<'a> {
    defaults: Defaults,
    probe_files: ProbeFiles,
    extensions: &'a Extensions,
    rigs: &'a RigCache,
    /// Whether a case with no probes is wrong; it is not if only its trace is wanted.
    needs_probes: bool,
}

impl<'a> Loader<'a> {
    pub fn new(rigs: &'a RigCache, extensions: &'a Extensions, needs_probes: bool) -> Self {
        Self { defaults: Defaults::default(), probe_files: ProbeFiles::default(), extensions, rigs, needs_probes }
    }

    /// Simulates nothing, and opens a rig only to expand `all`.
    pub fn load(&mut self, file: &CaseFile) -> Result<Case, Vec<Mistake>> {
        let layers = Layers::read(file, &mut self.defaults)?;
        let library = self.probe_files.visible_to(file, self.extensions);
        self.expand(layers, library)
    }

    /// A case that the program made. It is in no folder, so it has no defaults and sees no `.probe.yaml` files.
    pub fn load_in_memory(&self, case: Node) -> Result<Case, Vec<Mistake>> {
        self.expand(Layers::alone(case), Library::without_files(self.extensions))
    }

    fn expand(&self, layers: Layers, library: Library) -> Result<Case, Vec<Mistake>> {
        let requirements = Requirements::read(&layers)?;
        let plants = plants::read(&layers)?;
        let matrix = Matrix::read(&layers)?;
        let available = requirements.unmet.is_none();
        let mut runs = Vec::new();
        let cells = matrix.expand(&layers, requirements.variables, available.then_some(self.rigs))?;
        for Cell { labels, variables, broken } in cells {
            if let Some(mistake) = broken {
                runs.push(Run { labels, plan: Err(mistake) });
                continue;
            }
            let (as_written, layers) = (&layers, layers.substituted(&variables)?);
            let mut written = WrittenSetup::of(&layers, available);
            let population = written.as_ref().map_or(Ok(None), WrittenSetup::population)?;
            limits::TESTS
                .check(runs.len() as u64 + population.unwrap_or(1))
                .map_err(|over| layers.own().mistake(over))?;
            let portable = population.map(|_| as_written.substituted(&variables.keeping_environment())).transpose()?;
            let cell = portable.map(|layers| Arc::new((layers, variables)));
            for member in 0..population.unwrap_or(1) {
                for written in written.iter_mut() {
                    written.member = member;
                }
                let mut plan = self.plan(&layers, written.clone(), &library)?;
                plan.member = cell.clone().map(|cell| Member { number: member, cell });
                if population.is_some() {
                    plan.expectations.iter().try_for_each(Expectation::check_for_population)?;
                }
                let labels = labels.iter().cloned().chain(population.map(|_| format!("rig={member}"))).collect();
                runs.push(Run { labels, plan: Ok(plan) });
            }
        }
        matrix.check_used(&layers)?;
        Ok(Case { unmet: requirements.unmet, runs, plants })
    }

    fn plan(
        &self,
        layers: &Layers,
        written: Result<WrittenSetup, Mistake>,
        library: &Library,
    ) -> Result<Plan, Vec<Mistake>> {
        let mut mistakes = Mistakes::default();
        let about = mistakes.note(layers.merged("about").as_ref().map(Node::parse).transpose()).flatten();
        let written = mistakes.note(written);
        let Some(mut marks) = mistakes.note(layers.merged("marks").map_or(Ok(Marks::default()), |marks| marks.parse()))
        else {
            return mistakes.or(None);
        };
        let mut setup = written.as_ref().and_then(|written| written.check(&marks, library, &mut mistakes));
        for setup in setup.iter() {
            marks.add_holds(setup.schedule.holds());
        }
        let expect = layers.merged("expect");
        let items = expect.as_ref().map_or(&[][..], Node::items);
        if items.is_empty() && self.needs_probes {
            let empty =
                layers.own().mistake("the case expects nothing").help("add a probe, such as `expect: [finite]`");
            mistakes.note::<()>(Err(empty));
        }
        // A variant would only repeat the mistakes of the setup that it is laid over.
        let base = written.as_ref().filter(|_| setup.is_some());
        let mut names = HashSet::new();
        let mut expectations = Vec::with_capacity(items.len());
        for item in items {
            let Some(expectation) = Expectation::read(item, base, &marks, library, &mut mistakes) else { continue };
            if !names.insert(expectation.name.clone()) {
                let repeated = Mistake::new(format!("two probes are called `{}`", expectation.name));
                mistakes.note::<()>(Err(repeated.at(&expectation.origin).help("give each a `name` of its own")));
            }
            expectations.push(expectation);
        }
        let needs_clip = expectations.is_empty() || expectations.iter().any(|one| one.check.reads_motion());
        for setup in setup.iter_mut() {
            setup.schedule.needs_clip = needs_clip;
        }
        mistakes.or(setup.map(|setup| Plan { about, setup, marks, expectations, member: None }))
    }
}
