//! Turns of humanoid bones that a clip has and its avatar lacks, which the bones below them take.

use glam::DQuat;

use crate::rig::clip::Motion;
use crate::rig::curve::Curve;
use crate::rig::span::hull;
use crate::rig::{Pose, Turn};

/// A bone whose rotation is a product, worked out at each sample since the curves need not share their keys.
#[derive(Debug)]
pub struct Heir {
    pub bone: usize,
    /// The fixed rotations at the two ends of the product.
    pub ends: [DQuat; 2],
    /// Outermost first. Each curve's value stands between two fixed rotations.
    pub turns: Vec<(DQuat, Curve, DQuat)>,
}

impl Heir {
    fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.turns.iter().map(|(_, curve, _)| curve)
    }
}

impl Motion for Vec<Heir> {
    fn apply(&self, time: f64, pose: &mut Pose) {
        for Heir { bone, ends: [first, last], turns } in self {
            let turn: DQuat =
                turns.iter().map(|(before, curve, after)| *before * curve.turn_at(time) * *after).product();
            pose.locals[*bone].turn = Turn::Quaternion((*first * turn * *last).normalize());
        }
    }

    fn activity(&self) -> Option<(f64, f64)> {
        hull(self.iter().flat_map(Heir::curves).filter_map(Curve::activity))
    }

    fn bones(&self) -> Vec<usize> {
        self.iter().map(|heir| heir.bone).collect()
    }

    fn key_times(&self) -> Vec<f64> {
        self.iter().flat_map(Heir::curves).flat_map(|curve| curve.times.iter().copied().map(f64::from)).collect()
    }
}
