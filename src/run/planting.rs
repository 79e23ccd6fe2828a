//! A plant's test: the case is green without the fault, and with it a probe measures a violation.

use std::sync::{Arc, OnceLock};

use serde_json::json;

use super::{Outcome, Reading, Verdict};
use crate::base::plant::Plant;
use crate::base::quantity::Dimension;
use crate::case::Plan;
use crate::probe::{Limits, Refusal, Remarks};

/// Judges a run, given the start of its tests' names and a fault to plant. Each verdict comes with its test's name.
type Measure<'a> = &'a dyn Fn(&str, &Plan, Option<&'static Plant>) -> Vec<(String, Verdict)>;

/// The runs of one case, which its plants share.
pub struct Planting {
    /// Each with the start of its tests' names.
    runs: Vec<(String, Arc<Plan>)>,
    /// What is wrong with the case even without a plant.
    unplanted: OnceLock<Option<Verdict>>,
}

impl Planting {
    pub fn new(runs: Vec<(String, Arc<Plan>)>) -> Self {
        Self { runs, unplanted: OnceLock::new() }
    }

    pub(super) fn judge(&self, plant: &'static Plant, measure: Measure) -> Verdict {
        if let Some(verdict) = self.unplanted.get_or_init(|| self.fault_without_plants(measure)) {
            return verdict.clone();
        }
        let (mut unharmed, mut caught, mut first, mut exact) = (0, 0, None, true);
        for (name, plan) in &self.runs {
            let mut red = Vec::new();
            for (test, verdict) in measure(name, plan, Some(plant)) {
                exact &= verdict.reading.as_ref().is_none_or(|reading| reading.remarks.is_exact);
                match verdict.outcome {
                    Outcome::Error => return verdict,
                    Outcome::Failed => red.push((test, verdict)),
                    _ => {}
                }
            }
            unharmed += usize::from(red.is_empty());
            let violation = red.into_iter().find(|(_, verdict)| verdict.advice.is_some());
            caught += usize::from(violation.is_some());
            first = first.or(violation);
        }
        let (runs, word) = (self.runs.len(), if exact { "exact" } else { "green" });
        let mut sentences = vec![format!("{unharmed} of {runs} still {word} when {}", plant.about)];
        sentences.push(match &first {
            Some((test, verdict)) => format!("first caught by {test}: {}", verdict.sentences.join("; ")),
            None => "no probe measured a violation, so this case would miss the fault".to_owned(),
        });
        let details = json!({ "runs": runs, "unharmed": unharmed, "first": first.as_ref().map(|(test, _)| test) });
        let reading = Reading {
            value: caught as f64,
            dimension: Dimension::Count,
            limits: Limits::at_least(1.0),
            violations: Vec::new(),
            breach: false,
            at: None,
            remarks: Remarks::default(),
            details,
        };
        let outcome = if caught > 0 { Outcome::Passed } else { Outcome::Failed };
        Verdict { outcome, sentences, reading: Some(Box::new(reading)), ..Verdict::default() }
    }

    fn fault_without_plants(&self, measure: Measure) -> Option<Verdict> {
        let mut verdicts = self.runs.iter().flat_map(|(name, plan)| measure(name, plan, None));
        let (test, verdict) = verdicts.find(|(_, verdict)| verdict.is_bad())?;
        Some(match verdict.outcome {
            Outcome::Error => verdict,
            _ => Refusal::no_evidence(format!("{test} fails even without the plant")).into(),
        })
    }
}
