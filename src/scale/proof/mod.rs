//! The proof that a candidate is the source after the planned operation. The first failure ends it.

mod evidence;
mod file;
pub(super) mod ledger;
mod motion;
mod skinning;
mod stored;
mod structure;

pub use evidence::Proof;

use self::ledger::{Failure, Kind, Ledger};
use self::motion::Samples;
use self::skinning::Bodies;
use super::class::mean_axis_length;
use super::model::{Model, Property, Track};
use super::plan::Plan;
use super::policy::POLICY;
use super::pose::Pose;
use super::{Obstacle, ScaleError};
use crate::base::limits;
use crate::format::gltf::asset::Asset;

const BYTES_TO_A_UNIT_OF_WORK: u64 = 32;

/// What the operation means, as the proof derives it. World lengths grow by `growth`; and each affected node's
/// own space shrinks against the world by the factor that a rebase takes out. Every multiplier follows.
#[derive(Clone, Copy)]
struct Claim<'a> {
    plan: &'a Plan<'a>,
    growth: f64,
}

impl<'a> Claim<'a> {
    fn of(plan: &'a Plan<'a>) -> Self {
        Self { plan, growth: if plan.root.is_some() { 1.0 } else { plan.factor } }
    }

    /// How much larger the number is that says one length in this node's space, beyond `growth`. `None` is the world.
    fn stretch(self, node: Option<usize>) -> f64 {
        let is_rebased = self.plan.root.is_some() && node.is_some_and(|node| self.plan.affected[node]);
        if is_rebased { self.plan.factor } else { 1.0 }
    }

    /// A translation is a length in the parent's space.
    fn translation(self, node: usize) -> f64 {
        self.growth * self.stretch(self.plan.source.nodes[node].parent)
    }

    /// A scale takes lengths from the node's space to its parent's.
    fn scale(self, node: usize) -> f64 {
        self.stretch(self.plan.source.nodes[node].parent) / self.stretch(Some(node))
    }

    fn track(self, track: &Track) -> f64 {
        match (&track.property, track.node) {
            (Property::Translation, node) => node.map_or(self.growth, |node| self.translation(node)),
            (Property::Scale, Some(node)) => self.scale(node),
            _ => 1.0,
        }
    }
}

/// The source and the candidate, once they are known to have the same structure.
struct Pair<'a> {
    claim: Claim<'a>,
    source: &'a Model<'a>,
    candidate: &'a Model<'a>,
}

impl Pair<'_> {
    fn node(&self, node: usize) -> String {
        format!("`{}`", self.source.nodes[node].name)
    }
}

enum Stop {
    Failed(Failure),
    OverBudget,
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// The cost of proving one sample: both sides' nodes, and each affected instance's slots and vertices.
fn work_per_sample(plan: &Plan) -> u64 {
    let source = plan.source;
    let instance = |(mesh, skin): (usize, usize)| {
        let vertices: u64 = source.meshes[mesh].iter().map(|part| part.positions.len() as u64 / 3).sum();
        3 * source.skins[skin].joints.len() as u64 + 2 * vertices
    };
    let affected = source.skinned_instances().filter(|&(_, skin)| plan.affects_skin(skin));
    affected.map(instance).fold(2 * source.nodes.len() as u64, u64::saturating_add)
}

pub(super) fn within_budget(samples: u64, work_per_sample: u64) -> bool {
    samples.saturating_mul(work_per_sample) <= POLICY.proof_sample_work_budget
}

pub(super) fn prove(plan: &Plan, candidate: &Asset, in_place: Option<bool>) -> Result<Proof, ScaleError> {
    let samples: Vec<_> = plan.source.clips.iter().map(|clip| Samples::of(clip, plan)).collect();
    let rest = Pose::at_rest(plan.source);
    let mut proof = Proof {
        statement: evidence::statement(plan, candidate),
        planned_factor: plan.observed_factor,
        proved_factor: plan.root.map_or(plan.factor, |root| mean_axis_length(rest.world[root].matrix3.as_dmat3())),
        samples: samples.iter().map(Samples::count).sum(),
        work_per_sample: work_per_sample(plan),
        in_place: in_place.unwrap_or_else(|| file::has_same_layout(plan.source.asset, candidate)),
        ledger: Ledger::default(),
        failure: None,
    };
    // Many skins may share one mesh, and each gets its own copy of the vertices.
    let held = proof.work_per_sample.saturating_mul(BYTES_TO_A_UNIT_OF_WORK);
    limits::ASSET_BYTES.check(held).map_err(|over| Obstacle::new("/skins", over))?;
    match compare(plan, candidate, &samples, rest, &mut proof) {
        Ok(()) => {}
        Err(Stop::Failed(failure)) => proof.failure = Some(failure),
        Err(Stop::OverBudget) => {
            let (samples, each, budget) = (proof.samples, proof.work_per_sample, POLICY.proof_sample_work_budget);
            let reason = format!(
                "{samples} samples at {each} units of work each are over the budget of {budget}, and the proof \
                 drops none; split the clips between files"
            );
            return Err(Obstacle::new("/animations", reason).into());
        }
    }
    Ok(proof)
}

fn compare(plan: &Plan, asset: &Asset, samples: &[Samples], rest: Pose, proof: &mut Proof) -> Result<(), Stop> {
    let ledger = &mut proof.ledger;
    let candidate = &Model::read(asset).map_err(|obstacle| Kind::Validation.fails(obstacle))?;
    structure::compare(plan.source, candidate).map_err(|difference| Kind::Structure.fails(difference))?;
    ledger.met.push(Kind::Structure);
    candidate.faults().first().map_or(Ok(()), |fault| Err(Kind::Validation.fails(fault)))?;
    ledger.met.push(Kind::Validation);

    let pair = Pair { claim: Claim::of(plan), source: plan.source, candidate };
    let rest = [rest, Pose::at_rest(candidate)];
    pair.unaffected_nodes(&rest)?;
    pair.track_values(ledger)?;
    pair.mesh_positions(ledger)?;
    pair.rest_nodes(&rest, ledger)?;
    pair.attachments(&rest, ledger)?;
    let bodies = Bodies::of(&pair);
    bodies.compare(&rest, &|| "at rest".to_owned(), ledger)?;
    pair.unaffected_binds(ledger)?;
    if !within_budget(proof.samples, proof.work_per_sample) {
        return Err(Stop::OverBudget);
    }
    for (clip, samples) in samples.iter().enumerate() {
        pair.clip(clip, samples, &bodies, ledger)?;
    }
    pair.rest_fields(ledger)?;
    ledger.met.push(Kind::RestFields);
    if proof.in_place {
        file::compare(&pair).map_err(|difference| Kind::FileLevel.fails(difference))?;
        ledger.met.push(Kind::FileLevel);
    } else {
        file::contents::compare(&pair).map_err(|difference| Kind::Contents.fails(difference))?;
        ledger.met.push(Kind::Contents);
    }
    Ok(())
}
