//! The separate things that are wrong in one test. A headline value shows only the worst of them.

use std::collections::HashMap;

use super::Recording;

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    /// The bone, part, mesh or channel. Empty if it is of the whole rig.
    pub of: String,
    /// Set if this is not the kind of thing that the probe's value measures.
    pub kind: Option<String>,
    /// From when to when, in seconds.
    pub times: [f64; 2],
    /// Larger is worse, so a value that is too low is negated.
    pub size: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Violations {
    found: Vec<Violation>,
    /// For each subject of `add_sample`, its last sample and where its violation is in `found`.
    open: HashMap<String, (usize, usize)>,
}

impl Violations {
    pub fn add(&mut self, of: &str, times: [f64; 2], size: f64) {
        self.found.push(Violation { of: of.to_owned(), kind: None, times, size });
    }

    /// One that the probe's value does not show.
    pub fn add_breach(&mut self, kind: &str, of: &str, times: [f64; 2], size: f64) {
        self.found.push(Violation { of: of.to_owned(), kind: Some(kind.to_owned()), times, size });
    }

    /// A subject's samples that follow one another are one violation.
    pub fn add_sample(&mut self, run: &Recording, of: &str, sample: usize, size: f64) {
        let time = run.trace.times()[sample];
        match self.open.get_mut(of).filter(|(last, _)| (*last..=*last + 1).contains(&sample)) {
            Some((last, index)) => {
                let violation = &mut self.found[*index];
                (*last, violation.times[1], violation.size) = (sample, time, violation.size.max(size));
            }
            None => {
                self.open.insert(of.to_owned(), (sample, self.found.len()));
                self.add(of, [time; 2], size);
            }
        }
    }

    pub fn into_vec(self) -> Vec<Violation> {
        self.found
    }
}
