//! The result of one test, as data. Reports render it.

use serde::{Deserialize, Serialize};

use super::{Amendment, Changed, Reading};
use crate::base::mistake::Mistake;
use crate::engine::EngineError;
use crate::probe::{Lack, Refusal};
use crate::snapshot::Written;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    #[default]
    Failed,
    Ignored,
    /// The case or its rig is wrong, so nothing was judged.
    Error,
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub outcome: Outcome,
    /// What was seen, in a sentence or a few.
    pub sentences: Vec<String>,
    pub reading: Option<Box<Reading>>,
    /// Set if it fails because there was nothing to measure.
    pub lack: Option<Lack>,
    pub likely: Option<String>,
    /// Set only if a probe measured a violation.
    pub advice: Option<Box<Advice>>,
    /// A case that fails in the same way, with the generated rig cut down.
    pub reproduction: Option<String>,
    pub mistakes: Vec<Mistake>,
    /// Set if the test is about the stored snapshots, and not about an invariant.
    pub stored: Option<Stored>,
    /// Set with `Stored::Changed`.
    pub changed: Option<Box<Changed>>,
    /// It passes only as a known defect.
    pub is_known: bool,
    pub amendment: Option<Amendment>,
}

/// The rest of a note to an animator.
#[derive(Clone, Debug)]
pub struct Advice {
    pub principle: Option<String>,
    pub fix: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Stored {
    /// A snapshot that is new or differs.
    Changed {
        diff: String,
        written: Written,
    },
    Orphaned,
}

impl Verdict {
    pub fn saying(outcome: Outcome, sentence: impl Into<String>) -> Self {
        Self { outcome, sentences: vec![sentence.into()], ..Self::default() }
    }

    pub fn error(mistakes: impl Into<Vec<Mistake>>) -> Self {
        Self { outcome: Outcome::Error, mistakes: mistakes.into(), ..Self::default() }
    }

    /// Whether the test is red.
    pub fn is_bad(&self) -> bool {
        matches!(self.outcome, Outcome::Failed | Outcome::Error)
    }
}

impl From<Refusal> for Verdict {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoEvidence(lack, why) => {
                Self { lack: Some(lack), ..Self::saying(Outcome::Failed, format!("no evidence: {why}")) }
            }
            Refusal::Failed(sentences) => Self { sentences, ..Self::default() },
            Refusal::Mistake(mistake) => Self::error(mistake),
        }
    }
}

impl From<EngineError> for Refusal {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Mistake(mistake) => Self::Mistake(mistake),
            EngineError::Failed(lines) => Self::Failed(lines),
        }
    }
}
