//! `scale`: proves a unit conversion or a rest/bind rebase of the rig's file. Its value is the largest
//! residual over its bound.

use serde::Deserialize;

use crate::author::generate::skinned;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Positive, Ratio};
use crate::base::window::Marks;
use crate::base::yaml::{OneOrMany, Placed, deserialize_from_node};
use crate::format::gltf::asset::Asset;
use crate::probe::{Descriptor, Evidence, Limiting, Limits, Measurement, Probe, Reads, Recording, Refusal};
use crate::rig::Stored;
use crate::scale::{self, Defect, Operation, Proof, Rebase, Request, ScaleError};

#[derive(Deserialize)]
pub struct Scale {
    factor: Placed<Factor>,
    #[serde(default)]
    operation: Operation,
    root: Option<Placed<String>>,
    skin: Option<Placed<usize>>,
    candidate: Option<Placed<String>>,
    in_place: Option<Placed<bool>>,
    keep_extensions: Option<OneOrMany<String>>,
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
