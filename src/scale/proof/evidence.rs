//! The outcome of a proof, for people and as JSON. Equal inputs give equal bytes.

use serde_json::{Map, Value, json};

use super::ledger::{Failure, Kind, Ledger};
use crate::base::text::counted;
use crate::format::gltf::asset::Asset;
use crate::scale::plan::Plan;
use crate::scale::policy::POLICY;

const NOT_EVALUATED: &str = "not evaluated";

pub struct Proof {
    /// What was to be proved, of which files.
    pub(super) statement: Value,
    pub(super) planned_factor: f64,
    pub(super) proved_factor: f64,
    pub(super) samples: u64,
    pub(super) work_per_sample: u64,
    pub(super) in_place: bool,
    pub(super) ledger: Ledger,
    pub failure: Option<Failure>,
}

pub(super) fn statement(plan: &Plan, candidate: &Asset) -> Value {
    let digest = |asset: &Asset| format!("xxh3:{:032x}", asset.digest);
    json!({
        "policy": POLICY,
        "operation": plan.operation(),
        "factor": plan.factor,
        "root": plan.root.map(|root| json!({ "node": root, "name": plan.source.nodes[root].name })),
        "skins": plan.root.map(|_| &plan.skins),
        "affected_nodes": plan.affected_nodes().count(),
        "source_digest": digest(plan.source.asset),
        "candidate_digest": digest(candidate),
    })
}

impl Proof {
    /// The largest residual over its own bound.
    pub fn largest_share(&self) -> f64 {
        let kinds = Kind::RESIDUALS.into_iter().chain(Kind::CONDITIONS);
        let shares = kinds.filter_map(|kind| Some(self.ledger.tally(kind)?.largest_share));
        shares.reduce(|largest, next| if next > largest { next } else { largest }).unwrap_or(0.0)
    }

    /// Each kind of residual with its largest value, if it was evaluated.
    pub fn residuals(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        Kind::RESIDUALS.into_iter().map(|kind| (kind.name(), self.ledger.tally(kind).map(|tally| tally.largest)))
    }

    /// The failure, or what was proved, in a sentence.
    pub fn summary(&self) -> String {
        let scope = if self.in_place {
            ""
        } else {
            "; the candidate was written anew, so `file_level` was not checked: names, materials, normals, UVs, \
             indices, `min` and `max`, and what is no length in cameras, lights and extensions"
        };
        match &self.failure {
            Some(failure) => failure.to_string(),
            None => {
                format!("proved under {} at rest and at {}{scope}", POLICY.id, counted(self.samples as usize, "sample"))
            }
        }
    }

    pub fn evidence(&self) -> Value {
        let condition = |kind: Kind| match &self.failure {
            Some(failure) if failure.kind == kind => "failed",
            _ if self.ledger.met.contains(&kind) => "passed",
            _ => NOT_EVALUATED,
        };
        let residual = |kind: Kind| {
            let tally = self.ledger.tally(kind);
            json!({
                "evaluated": tally.is_some(),
                "comparisons": tally.map_or(0, |tally| tally.comparisons),
                "largest": tally.map(|tally| tally.largest),
                "share_of_bound": tally.map(|tally| tally.largest_share),
            })
        };
        let by_name = |kinds: &[Kind], value: &dyn Fn(Kind) -> Value| -> Map<_, _> {
            kinds.iter().map(|&kind| (kind.name().to_owned(), value(kind))).collect()
        };
        let failure = |Failure { kind, place, gap }: &Failure| {
            let (residual, bound) = gap.map(|gap| (gap.residual, gap.bound)).unzip();
            json!({ "kind": kind.name(), "at": place.trim_end_matches(','), "residual": residual, "bound": bound })
        };
        let (planned, proved) = (self.planned_factor, self.proved_factor);
        let mut evidence = self.statement.clone();
        evidence["observed_factor"] = json!({
            "planned": planned,
            "proved": proved,
            "divergence": (planned - proved).abs() / planned.max(proved),
            "divergence_ceiling": POLICY.divergence_ceiling(),
        });
        evidence["samples"] = self.samples.into();
        evidence["work_per_sample"] = self.work_per_sample.into();
        evidence["in_place"] = self.in_place.into();
        evidence["conditions"] = by_name(&Kind::CONDITIONS, &|kind| condition(kind).into()).into();
        evidence["residuals"] = by_name(&Kind::RESIDUALS, &residual).into();
        evidence["failure"] = self.failure.as_ref().map(failure).into();
        evidence
    }
}
