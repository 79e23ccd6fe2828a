//! How far a run is from its snapshot, measured as the snapshot does, so that a plot and a failure give one figure.

use crate::probe::{Largest, Recording};
use crate::snapshot::StoredMotion;
use crate::trace::shell;

pub struct Gaps<'a> {
    run: &'a Recording,
    stored: &'a StoredMotion,
    /// Each bone that both have, in the run and in the snapshot.
    pairs: Vec<(usize, usize)>,
}

impl<'a> Gaps<'a> {
    pub fn new(run: &'a Recording, stored: &'a StoredMotion) -> Self {
        let pair = |(name, theirs): (&String, usize)| Some((run.rig.bone_named(name).ok()?, theirs));
        Self { run, stored, pairs: stored.bones.iter().zip(0..).filter_map(pair).collect() }
    }

    /// The largest between a sample of the run and one of the snapshot, with its bone.
    pub fn largest(&self, now: usize, then: usize) -> Option<(f64, usize)> {
        let of_pair = |&(bone, theirs): &(usize, usize)| {
            let reach = shell::reach(shell::DEFAULT_SHELL, &self.run.rig.rest_world()[bone]);
            let [a, b] = [&self.run.trace.pose(now)[bone], &self.stored.pose(then)[theirs]];
            (shell::distance(shell::points(a, reach), shell::points(b, reach)), bone)
        };
        self.pairs.iter().map(of_pair).collect::<Largest<_>>().0
    }
}
