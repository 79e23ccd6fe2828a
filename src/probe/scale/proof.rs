//! The `scale` probe.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::author::generate::skinned;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Positive, Ratio};
use crate::base::schema::written_as;
use crate::base::window::Marks;
use crate::base::yaml::{OneOrMany, Placed, deserialize_from_node};
use crate::format::gltf::asset::Asset;
use crate::probe::{
    Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Reads, Recording, Refusal,
};
use crate::rig::Stored;
use crate::scale::{self, Defect, Operation, Proof, Rebase, Request, ScaleError};

/// Proves a change of unit, or a rest/bind rebase, of the rig's glTF file.
///
/// The value is the largest residual over its bound, so the limit is 100%, and the probe takes no `max`. It makes the
/// same proof as `rigprobe rescale`, and an operation that is refused is no evidence.
#[derive(Deserialize, JsonSchema)]
pub struct Scale {
    /// What every length is multiplied by; or for `rest_bind`, the world scale that `root` has now. `generated` stands
    /// for that of a rig from `generate: skinned`. It must be given.
    factor: Placed<Factor>,
    /// `whole_document`, the default, puts the rig in another unit. `rest_bind` gives `root` and all below it a world
    /// scale of 1, and moves nothing.
    #[serde(default)]
    operation: Operation,
    /// The node that `rest_bind` starts from, by name or index.
    root: Option<Placed<String>>,
    /// The index of the one skin that a rebase is for. By default it is for every skin under the root.
    skin: Option<Placed<usize>>,
    /// The file that a tool made from the rig's. Without it, rigprobe's own writer runs in memory.
    candidate: Option<Placed<String>>,
    /// Whether the candidate must be the source with only its lengths edited. By default it must if its accessors and
    /// buffer views are the source's.
    in_place: Option<Placed<bool>>,
    /// The names of unknown extensions whose numbers are no lengths. By default an unknown extension with a number in
    /// it is refused.
    keep_extensions: Option<OneOrMany<String>>,
}

impl Documented for Scale {
    const FAMILY: Family = Family::Scale;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &["rig: walk.glb", "expect: [scale: { factor: 1, candidate: walk.glb }]"];
    const FAULT: [&str; 2] = ["factor: 1", "factor: 100"];
}

enum Factor {
    Stated(f64),
    /// The one that a generated rig was made with.
    Generated,
}

deserialize_from_node!(Factor, |node| match node.as_text() {
    Some("generated") => Ok(Factor::Generated),
    _ => node.parse().map(|Positive(Ratio(factor))| Factor::Stated(factor)),
});
written_as!(Factor: "generated", Ratio);

impl Scale {
    fn request(&self, stored: &Stored, source: &Asset) -> Result<Request, Mistake> {
        let factor = match (&self.factor.value, stored) {
            (Factor::Stated(factor), _) => Some(*factor),
            (Factor::Generated, Stored::Generated(_)) => skinned::factor_of(source),
            (Factor::Generated, Stored::File(_)) => None,
        };
        let skin = self.skin.as_ref().map(|skin| skin.value);
        Ok(Request {
            factor: factor.ok_or_else(|| self.factor.mistake("only `generate: skinned` has a factor of its own"))?,
            rebase: self.root.as_ref().map(|root| Rebase { root: root.value.clone(), skin }),
            keep_extensions: self.keep_extensions.iter().flat_map(|names| names.0.clone()).collect(),
        })
    }

    fn prove(&self, run: &Recording) -> Result<Proof, Refusal> {
        let stored = run.rig.stored.as_ref();
        let stored =
            stored.ok_or_else(|| Refusal::no_evidence("the rig is not from a glTF file, so there is none to prove"))?;
        let source = Asset::of_stored(stored)?;
        let request = self.request(stored, &source)?;
        let proof = match (&self.candidate, run.plant.and_then(Defect::of)) {
            (Some(_), Some(_)) => return Err(Refusal::no_evidence("a plant spoils our own writer, not a `candidate`")),
            (Some(file), None) => {
                let candidate = Asset::open(&file.origin.resolve(file)).map_err(|mistake| mistake.at(&file.origin))?;
                scale::prove(&source, &candidate, &request, self.in_place.as_ref().map(|in_place| in_place.value))
            }
            (None, defect) => scale::rescale(&source, &request, &source.path, defect).map(|(_, proof)| proof),
        };
        proof.map_err(|error| match error {
            ScaleError::Refused(obstacles) => {
                let first = "no evidence: the operation is refused".to_owned();
                Refusal::Failed([first].into_iter().chain(scale::listed(&obstacles)).collect())
            }
            ScaleError::Mistake(mistake) => {
                mistake.at(self.root.as_ref().map_or(&self.factor.origin, |root| &root.origin)).into()
            }
        })
    }
}

impl Probe for Scale {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Fixed(Limits::at_most(Amount::Fixed(1.0))),
            reads: Reads::Rig,
            takes_nan: true,
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn validate(&self, _: &Marks) -> Result<(), Mistake> {
        let selector = self.root.as_ref().map(|root| &root.origin).or(self.skin.as_ref().map(|skin| &skin.origin));
        match (self.operation, selector, &self.in_place) {
            (Operation::RestBind, ..) if self.root.is_none() => {
                Err(self.factor.mistake("`rest_bind` needs a `root`: the node that has this scale"))
            }
            (Operation::WholeDocument, Some(origin), _) => {
                Err(Mistake::new("`root` and `skin` are for `operation: rest_bind`").at(origin))
            }
            (.., Some(in_place)) if self.candidate.is_none() => {
                Err(in_place.mistake("`in_place` describes a `candidate`"))
            }
            _ => Ok(()),
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let proof = self.prove(evidence.run)?;
        let value = proof.largest_share();
        // An exact condition, or a NaN, has no share of a bound to show.
        let is_breach = proof.failure.is_some() && value <= 1.0;
        let likely = proof.failure.as_ref().map(|failure| failure.kind.likely().to_owned());
        let (breach, seen) = match &likely {
            Some(likely) if is_breach => (Some(proof.summary()), format!("the usual cause: {likely}")),
            _ => (None, proof.summary()),
        };
        Ok(Measurement { value, seen, likely, breach, details: proof.evidence(), ..Measurement::default() })
    }
}
