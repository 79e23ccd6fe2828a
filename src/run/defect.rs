//! One entry of `_known.yaml`, and whether a failure is still that defect and no other.

use std::collections::HashMap;

use serde::Deserialize;

use super::Reading;
use crate::base::text::rounded;
use crate::probe::Violation;

/// How much worse a value may get, as a share of itself, and still be the same defect.
const NOISE: f64 = 1e-4;

/// In seconds: how far a fault may reach beyond where it was recorded. It is a frame of film, and rounding.
const DRIFT: f64 = 0.045;

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Defect {
    pub value: f64,
    pub reason: Option<String>,
    /// It also has a fault that its value does not show.
    #[serde(default)]
    pub breach: bool,
    /// With none, the value and `breach` are all that is held.
    #[serde(default)]
    pub faults: Vec<Fault>,
}

/// A violation, as it is stored.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Fault {
    #[serde(default)]
    pub of: String,
    pub kind: Option<String>,
    pub during: [f64; 2],
    pub size: f64,
}

/// What a verdict means for `_known.yaml`.
#[derive(Clone, Debug)]
pub enum Amendment {
    /// A new defect, or a known one that has got better or has a new fault.
    Set(Defect),
    Remove,
}

/// How a failure stands to its entry. The last two say how.
pub enum Standing {
    Same,
    Better,
    New(String),
    Worse(String),
}

impl Fault {
    fn of(Violation { of, kind, times, size }: &Violation) -> Self {
        let during = times.map(|time| (time * 1e3).round() / 1e3);
        Self { of: of.clone(), kind: kind.clone(), during, size: format!("{size:.6e}").parse().unwrap_or(*size) }
    }

    fn holds(&self, other: &Self) -> bool {
        self.during[0] - DRIFT <= other.during[0] && other.during[1] <= self.during[1] + DRIFT
    }

    fn in_words(&self) -> String {
        let kind = self.kind.as_ref().map_or_else(|| "the fault".to_owned(), |kind| format!("the `{kind}`"));
        let of = if self.of.is_empty() { String::new() } else { format!(" of `{}`", self.of) };
        match self.during.map(rounded) {
            [from, to] if from == to => format!("{kind}{of} at {from} s"),
            [from, to] => format!("{kind}{of} from {from} s to {to} s"),
        }
    }
}

impl Defect {
    pub fn of(reading: &Reading, reason: Option<String>) -> Self {
        let mut faults: Vec<_> = reading.violations.iter().map(Fault::of).collect();
        // Several points of one bone are one fault.
        faults.dedup_by(|next, kept| {
            let is_same = (&next.of, &next.kind, next.during) == (&kept.of, &kept.kind, kept.during);
            kept.size = if is_same { kept.size.max(next.size) } else { kept.size };
            is_same
        });
        Self { value: reading.value, reason, breach: reading.breach, faults }
    }

    /// `now` is the same `reading`, as a defect.
    pub fn standing(&self, now: &Self, Reading { limits, dimension, .. }: &Reading) -> Standing {
        let excess = |value: f64| limits.excess(value).map_or(0.0, |excess| excess.max(0.0));
        let (growth, noise) = (excess(now.value) - excess(self.value), NOISE * self.value.abs());
        let changes_side = matches!(
            [now.value, self.value].map(|value| limits.broken_by(value)),
            [(true, _), (_, true)] | [(_, true), (true, _)]
        );
        if growth > noise || changes_side || now.breach && !self.breach {
            return Standing::Worse(format!("this known defect has got worse than {}", dimension.show(self.value)));
        }
        let unexcused = if self.faults.is_empty() { None } else { unexcused(&self.faults, &now.faults) };
        let has_less =
            || growth < -noise || now.breach != self.breach || self::unexcused(&now.faults, &self.faults).is_some();
        match unexcused {
            Some(standing) => standing,
            None if has_less() || self.faults.is_empty() != now.faults.is_empty() => Standing::Better,
            None => Standing::Same,
        }
    }
}

/// One of `faults` that is larger than what `known` has in its place; or else one in a place where `known` has none.
fn unexcused(known: &[Fault], faults: &[Fault]) -> Option<Standing> {
    let mut by_subject: HashMap<_, Vec<_>> = HashMap::new();
    for fault in known {
        by_subject.entry((&fault.of, &fault.kind)).or_default().push(fault);
    }
    let mut new = None;
    for fault in faults {
        let alike = by_subject.get(&(&fault.of, &fault.kind)).into_iter().flatten();
        match alike.filter(|known| known.holds(fault)).map(|known| known.size).reduce(f64::max) {
            Some(size) if fault.size - size > NOISE * size.abs() => {
                return Some(Standing::Worse(format!(
                    "this known defect has got worse: {} has grown",
                    fault.in_words()
                )));
            }
            Some(_) => {}
            None => new = new.or(Some(fault)),
        }
    }
    new.map(|fault| Standing::New(format!("{} is new, and no part of this test's known defect", fault.in_words())))
}
