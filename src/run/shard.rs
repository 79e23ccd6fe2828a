//! One of N parts of a suite, for machines that share it out.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::Test;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    /// From 1.
    number: u64,
    of: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a shard such as 1/4: K/N, with K from 1 to N")]
pub struct NotAShard;

impl FromStr for Shard {
    type Err = NotAShard;

    fn from_str(text: &str) -> Result<Self, NotAShard> {
        let whole = |text: &str| text.trim().parse::<u32>().map(u64::from).map_err(|_| NotAShard);
        let (number, of) = text.split_once('/').ok_or(NotAShard)?;
        let (number, of) = (whole(number)?, whole(of)?);
        if (1..=of).contains(&number) { Ok(Self { number, of }) } else { Err(NotAShard) }
    }
}

/// Where a shard's test stands in the whole suite: enough to tell that a set of results is complete.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub number: u64,
    pub of: u64,
    /// In the whole suite, from 0.
    pub position: usize,
    /// How many tests the whole suite has, and a digest of their names.
    pub total: usize,
    pub suite: String,
}

impl Shard {
    /// Drops the tests of other shards, and gives the place of each that is left.
    pub fn keep(self, tests: &mut Vec<Test>) -> Vec<Place> {
        let mut names = Xxh3Default::new();
        for test in tests.iter() {
            names.update(test.name.as_bytes());
            names.update(b"\n");
        }
        let (total, suite) = (tests.len(), format!("{:016x}", names.digest()));
        let runs = tests.chunk_by(Test::shares_run).zip(0..);
        let ours: Vec<_> = runs.flat_map(|(tests, run)| std::iter::repeat_n(self.has(run), tests.len())).collect();
        let mut verdicts = ours.iter();
        tests.retain(|_| verdicts.next() == Some(&true));
        let place = |position| Place { number: self.number, of: self.of, position, total, suite: suite.clone() };
        (0..total).filter(|&position| ours[position]).map(place).collect()
    }

    /// Runs are dealt like cards, but each round starts somewhere else. Otherwise one shard of two
    /// would get every slow run of `fps: [24, 144]`.
    fn has(self, run: u64) -> bool {
        let start = xxh3_64(&(run / self.of).to_le_bytes()) % self.of;
        (start + run) % self.of == self.number - 1
    }
}
