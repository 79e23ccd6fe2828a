//! From world transforms to the translations, rotations and scales that glTF can key.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::{Animation, Sample, Writer};
use crate::rig::Rig;

/// Eight sweeps over the three pairs of axes. That is ample, since Jacobi's method converges quadratically.
const JACOBI_TURNS: usize = 24;

/// Two axes need no more turning once the cosine between them is below this, far less than an f32 can show.
const CONVERGED: f64 = 1e-9;

/// Axes that are off square by a cosine below this have no shear. It is above the noise of a 32-bit engine.
const SQUARE: f64 = 1e-5;

/// Stands in for a scale of zero, below which no child could be placed.
const LEAST_SCALE: f64 = 1e-7;

/// One node's keys, for each sample in turn.
#[derive(Default)]
pub struct Placing {
    translations: Vec<f32>,
    rotations: Vec<f32>,
    scales: Vec<f32>,
}

/// A node cannot shear, but a node that scales above one that turns can.
pub struct Placings {
    pub outer: Placing,
    /// Rotations, if the bone needs a second node.
    pub inner: Option<Vec<f32>>,
}

impl Placing {
    pub fn key(&self, node: usize, writer: &mut Writer, animation: &mut Animation) {
        animation.key(writer, (node, "translation"), &self.translations, 3);
        animation.key(writer, (node, "rotation"), &self.rotations, 4);
        animation.key(writer, (node, "scale"), &self.scales, 3);
    }
}

/// Visits each bone, parents first.
pub fn visit(rig: &Rig, samples: &[Sample], mut visit: impl FnMut(usize, Placings)) {
    // Children are placed under what was written for their parent, so that no error adds up.
    let mut written: Vec<Vec<DAffine3>> = vec![Vec::new(); rig.bones.len()];
    for &bone in rig.parents_first() {
        let above = |sample: usize| rig.bones[bone].parent.map_or(DAffine3::IDENTITY, |parent| written[parent][sample]);
        let locals: Vec<_> =
            samples.iter().zip(0..).map(|(sample, at)| above(at).inverse() * sample.world[bone]).collect();
        let has_shear = locals.iter().any(|local| is_sheared(local.matrix3));
        let (mut outer, mut inner, mut squaring) = (Placing::default(), Vec::new(), DMat3::IDENTITY);
        let place = |(sample, local): (usize, &DAffine3)| {
            if has_shear {
                squaring = squared_up(local.matrix3, squaring);
            }
            let (turn, scale) = turn_and_scale(local.matrix3 * squaring);
            outer.translations.extend(local.translation.as_vec3().to_array());
            outer.scales.extend(scale.as_vec3().to_array());
            push_turn(&mut outer.rotations, turn);
            push_turn(&mut inner, DQuat::from_mat3(&squaring.transpose()).normalize());
            let linear = DMat3::from_quat(turn) * DMat3::from_diagonal(scale) * squaring.transpose();
            above(sample) * DAffine3::from_mat3_translation(linear, local.translation)
        };
        written[bone] = locals.iter().enumerate().map(place).collect();
        visit(bone, Placings { outer, inner: has_shear.then_some(inner) });
    }
}

/// With the sign that is nearest the rotation before, for players that do not look for the short way.
fn push_turn(rotations: &mut Vec<f32>, turn: DQuat) {
    let turn = turn.as_quat();
    let is_far = rotations.last_chunk::<4>().is_some_and(|&last| glam::Quat::from_array(last).dot(turn) < 0.0);
    rotations.extend(if is_far { -turn } else { turn }.to_array());
}

pub fn is_sheared(matrix: DMat3) -> bool {
    let [x, y, z] = [0, 1, 2].map(|axis| matrix.col(axis));
    let is_skew = |(a, b): (DVec3, DVec3)| {
        a.length().min(b.length()) > LEAST_SCALE && a.dot(b).abs() > SQUARE * a.length() * b.length()
    };
    [(x, y), (y, z), (z, x)].into_iter().any(is_skew)
}

/// A rotation after which the matrix's axes are square, by Jacobi's method. Starting from the last
/// sample's keeps it from jumping between the many answers.
fn squared_up(matrix: DMat3, mut turn: DMat3) -> DMat3 {
    for (first, second) in [(0, 1), (1, 2), (2, 0)].into_iter().cycle().take(JACOBI_TURNS) {
        let (one, other) = (turn.col(first), turn.col(second));
        let (a, b) = (matrix * one, matrix * other);
        if a.dot(b).abs() <= CONVERGED * a.length() * b.length() {
            continue;
        }
        let lean = (b.length_squared() - a.length_squared()) / (2.0 * a.dot(b));
        let tangent = lean.signum() / (lean.abs() + (1.0 + lean * lean).sqrt());
        *turn.col_mut(first) = (one - other * tangent).normalize();
        *turn.col_mut(second) = (other + one * tangent).normalize();
    }
    turn
}

/// Of a matrix whose axes are square. Any of them may have no length.
fn turn_and_scale(matrix: DMat3) -> (DQuat, DVec3) {
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| matrix.col(b).length().total_cmp(&matrix.col(a).length()));
    let [longest, middle, shortest] = order;
    let direction = |axis: DVec3| (axis.length() > LEAST_SCALE).then(|| axis.normalize());
    let mut axes = [DVec3::ZERO; 3];
    axes[longest] = direction(matrix.col(longest)).unwrap_or(DVec3::AXES[longest]);
    let across = |axis: DVec3| direction(axis.reject_from_normalized(axes[longest]));
    axes[middle] =
        across(matrix.col(middle)).or(across(DVec3::AXES[middle])).unwrap_or(axes[longest].any_orthonormal_vector());
    axes[shortest] = axes[(shortest + 1) % 3].cross(axes[(shortest + 2) % 3]);
    let mut scale = DVec3::from_array([0, 1, 2].map(|axis| matrix.col(axis).dot(axes[axis])));
    // A mirror always goes on X, or it would hop from axis to axis as their lengths change.
    if scale[shortest] < -LEAST_SCALE {
        for axis in [shortest, 0] {
            (axes[axis], scale[axis]) = (-axes[axis], -scale[axis]);
        }
    }
    let turn = DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).normalize();
    (turn, scale.map(|factor| if factor.abs() < LEAST_SCALE { LEAST_SCALE } else { factor }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_matrix_is_a_turn_a_scale_and_a_turn() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..500 {
            let mut matrix = DMat3::from_cols_array(&[(); 9].map(|()| random.f64() * 4.0 - 2.0));
            for axis in 0..round % 4 {
                *matrix.col_mut((round + axis) % 3) = DVec3::ZERO;
            }
            let squaring = squared_up(matrix, DMat3::IDENTITY);
            let (turn, scale) = turn_and_scale(matrix * squaring);
            let again = DMat3::from_quat(turn) * DMat3::from_diagonal(scale) * squaring.transpose();
            assert!(again.abs_diff_eq(matrix, 1e-6), "{matrix} became {again}");
        }
    }
}
