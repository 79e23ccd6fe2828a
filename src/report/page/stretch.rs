//! The samples of a run that the player shows.

use std::ops::Range;

use crate::report::scene::Take;
use crate::schedule::{SAME_INSTANT, stored_time_error};

const FEWEST_SAMPLES: usize = 9;

pub struct Stretch {
    pub samples: Range<usize>,
    /// For each, the nearest sample of `before` if that lasts so long, and whether it is of the same instant.
    pub earlier: Vec<Option<(usize, bool)>>,
}

impl Stretch {
    pub fn round(centre: usize, most: usize, after: &Take, before: Option<&Take>) -> Self {
        let count = most.max(FEWEST_SAMPLES).min(after.trace().times().len());
        let start = centre.saturating_sub(count / 2).min(after.trace().times().len() - count);
        let earlier = |&time: &f64| {
            let before = before?;
            let sample = before.sample_near(time);
            let is_shared =
                (before.trace().times().get(sample)? - time).abs() <= stored_time_error(time).max(SAME_INSTANT);
            (is_shared || (before.trace().times()[0]..*before.trace().times().last()?).contains(&time))
                .then_some((sample, is_shared))
        };
        Self {
            samples: start..start + count,
            earlier: after.trace().times()[start..][..count].iter().map(earlier).collect(),
        }
    }

    /// Each sample, with that of `before` at the same instant.
    pub fn shared(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let shared = self.earlier.iter().map(|earlier| earlier.filter(|earlier| earlier.1).map(|earlier| earlier.0));
        self.samples.clone().zip(shared)
    }
}
