//! Why a probe gives no measurement.

use std::fmt::Display;

use crate::base::mistake::Mistake;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// There was nothing to measure, and a sentence says why. The test fails.
    NoEvidence(Lack, String),
    /// An outside engine or probe broke down: what happened, line by line. The test fails.
    Failed(Vec<String>),
    /// The case or its rig is wrong.
    Mistake(Mistake),
}

/// What evidence is missing, as far as a rig that is being cut down must go on failing for the same reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// A pose has a NaN or an infinity.
    NotFinite(Side),
    /// A bone comes and goes.
    Vanishing,
    /// A run has a bone that the other lacks.
    UnpairedBone(Side),
    UnpairedChannel(Side),
    /// No bone is left to judge.
    NoBone,
    Other,
}

/// Of the run under test and the one that it is compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    This,
    Other,
    Both,
}

impl Lack {
    pub fn because(self, why: impl Display) -> Refusal {
        Refusal::NoEvidence(self, why.to_string())
    }
}

impl Refusal {
    pub fn no_evidence(why: impl Display) -> Self {
        Lack::Other.because(why)
    }
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}
