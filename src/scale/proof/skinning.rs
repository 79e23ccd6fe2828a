//! Skin matrices, and the box round the skinned vertices.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3, DVec4, Mat3, Mat4, Vec3, Vec4};

use super::Pair;
use super::ledger::{Failure, Gap, Kind, Ledger};
use crate::scale::model::Model;
use crate::scale::policy::POLICY;
use crate::scale::pose::Pose;

/// The affected skins and their vertices, on both sides.
pub struct Bodies<'a> {
    pair: &'a Pair<'a>,
    skins: Vec<(usize, [Cloud; 2])>,
}

/// The distinct vertices that a skin moves. A flat-shaded mesh repeats each several times, which changes no box.
struct Cloud(Vec<Quad>);

/// Four vertices that the same slots pull, one in each lane. Skinning is most of a proof's work.
struct Quad {
    /// Their x, y and z.
    positions: [Vec4; 3],
    /// A slot, and its share of each vertex's weight.
    pulls: Vec<(usize, DVec4)>,
}

struct Slot {
    matrix: Affine3,
    /// The matrix with every entry made positive.
    reach: Affine3,
    /// Of the operands that the matrix came from.
    size: f64,
}

struct Extent {
    least: Vec3,
    most: Vec3,
    /// Of the operands that any vertex came from.
    size: f64,
    is_finite: bool,
}

fn absolute(matrix: &Affine3) -> Affine3 {
    Affine3 { matrix3: matrix.matrix3.abs(), translation: matrix.translation.abs() }
}

/// The largest of these magnitudes, or NaN if one is.
fn largest(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers
        .into_iter()
        .fold(0.0, |largest, number| if number.abs() > largest || number.is_nan() { number.abs() } else { largest })
}

/// The twelve entries of an affine matrix and four of a bottom row.
fn entries(matrix: &Affine3, bind: &Mat4) -> [f64; 16] {
    let (upper, bottom) = (matrix.to_cols_array(), bind.row(3).to_array());
    std::array::from_fn(|entry| f64::from(if entry < 12 { upper[entry] } else { bottom[entry - 12] }))
}

fn matrix_gap(expected: [f64; 16], actual: [f64; 16]) -> Gap {
    let residual = largest(expected.iter().zip(&actual).map(|(expected, actual)| expected - actual));
    Gap { residual, bound: POLICY.bound(largest(expected), largest(actual)) }
}

/// Only products and sums, lane by lane, so the bits are those of scalar code.
fn transformed(&Affine3 { matrix3, translation }: &Affine3, [x, y, z]: [Vec4; 3]) -> [Vec4; 3] {
    let Mat3 { x_axis, y_axis, z_axis } = matrix3;
    [
        x * x_axis.x + y * y_axis.x + z * z_axis.x + translation.x,
        x * x_axis.y + y * y_axis.y + z * z_axis.y + translation.y,
        x * x_axis.z + y * y_axis.z + z * z_axis.z + translation.z,
    ]
}

impl Cloud {
    fn of(model: &Model, meshes: &BTreeSet<usize>) -> Self {
        // By their slots, the bits of each vertex's position and then of its weights.
        let mut groups = BTreeMap::<Vec<usize>, BTreeSet<Vec<u32>>>::new();
        for part in meshes.iter().flat_map(|&mesh| &model.meshes[mesh]) {
            for (vertex, position) in part.positions.as_chunks::<3>().0.iter().enumerate() {
                let sets = part.influences.iter();
                let pulls = sets.flat_map(|[slots, weights]| {
                    (4 * vertex..4 * vertex + 4).map(|at| (slots[at] as usize, weights[at]))
                });
                let (slots, weights): (Vec<_>, Vec<_>) = pulls.filter(|&(_, weight)| weight != 0.0).unzip();
                if !slots.is_empty() {
                    groups
                        .entry(slots)
                        .or_default()
                        .insert(position.iter().chain(&weights).map(|number| number.to_bits()).collect());
                }
            }
        }
        let mut quads = Vec::new();
        for (slots, vertices) in groups {
            for four in Vec::from_iter(vertices).chunks(4) {
                // The last few of a group are repeated to fill their lanes.
                let lanes =
                    |at: usize| Vec4::from_array([0, 1, 2, 3].map(|lane| f32::from_bits(four[lane % four.len()][at])));
                let weights = (0..slots.len()).map(|pull| lanes(3 + pull).as_dvec4());
                let total: DVec4 = weights.clone().sum();
                let pulls = slots.iter().copied().zip(weights.map(|weight| weight / total)).collect();
                quads.push(Quad { positions: [0, 1, 2].map(lanes), pulls });
            }
        }
        Self(quads)
    }

    fn extend(&self, extent: &mut Extent, slots: &[Slot]) {
        let (mut least, mut most) = ([Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]);
        let mut largest_size = DVec4::ZERO;
        for &Quad { positions: [x, y, z], ref pulls } in &self.0 {
            let (mut sums, mut size) = ([DVec4::ZERO; 3], DVec4::ZERO);
            for &(slot, share) in pulls {
                let slot = &slots[slot];
                let moved = transformed(&slot.matrix, [x, y, z]);
                for axis in 0..3 {
                    sums[axis] += moved[axis].as_dvec4() * share;
                }
                let [x, y, z] = transformed(&slot.reach, [x.abs(), y.abs(), z.abs()]);
                size += x.max(y).max(z).as_dvec4().max(DVec4::splat(slot.size)) * share;
            }
            largest_size = largest_size.max(size);
            for axis in 0..3 {
                let skinned = sums[axis].as_vec4();
                (least[axis], most[axis]) = (least[axis].min(skinned), most[axis].max(skinned));
                extent.is_finite &= skinned.is_finite();
            }
        }
        extent.least = extent.least.min(least.map(Vec4::min_element).into());
        extent.most = extent.most.max(most.map(Vec4::max_element).into());
        extent.size = extent.size.max(largest_size.max_element());
    }
}

fn slots(model: &Model, skin: usize, pose: &Pose) -> Vec<Slot> {
    let slot = |(&joint, bind): (&usize, &Mat4)| {
        let (world, bind) = (&pose.world[joint], Affine3::from_mat4(*bind));
        let operands = largest((absolute(world) * absolute(&bind)).to_cols_array().map(f64::from));
        let matrix = *world * bind;
        // The corner entry of the full matrix is 1.
        Slot { matrix, reach: absolute(&matrix), size: operands.max(1.0).max(pose.chain_size[joint]) }
    };
    model.skins[skin].joints.iter().zip(&model.skins[skin].inverse_binds).map(slot).collect()
}

impl<'a> Bodies<'a> {
    pub(super) fn of(pair: &'a Pair<'a>) -> Self {
        let mut meshes = BTreeMap::<_, BTreeSet<_>>::new();
        for (mesh, skin) in pair.source.skinned_instances().filter(|&(_, skin)| pair.claim.plan.affects_skin(skin)) {
            meshes.entry(skin).or_default().insert(mesh);
        }
        let clouds = |(skin, meshes)| (skin, [pair.source, pair.candidate].map(|model| Cloud::of(model, &meshes)));
        Self { pair, skins: meshes.into_iter().map(clouds).collect() }
    }

    pub fn compare(&self, poses: &[Pose; 2], when: &dyn Fn() -> String, ledger: &mut Ledger) -> Result<(), Failure> {
        let (pair, growth) = (self.pair, self.pair.claim.growth);
        let empty = |()| Extent { least: Vec3::INFINITY, most: Vec3::NEG_INFINITY, size: 0.0, is_finite: true };
        let [mut ours, mut theirs] = [(); 2].map(empty);
        for &(skin, ref clouds) in &self.skins {
            let (old, new) = (slots(pair.source, skin, &poses[0]), slots(pair.candidate, skin, &poses[1]));
            for (slot, (old, new)) in old.iter().zip(&new).enumerate() {
                let expected = Affine3 { translation: old.matrix.translation * growth as f32, ..old.matrix };
                let [old_bind, new_bind] =
                    [pair.source, pair.candidate].map(|model| &model.skins[skin].inverse_binds[slot]);
                let gap = matrix_gap(entries(&expected, old_bind), entries(&new.matrix, new_bind));
                let place = || format!("{} in skin {skin} {}", pair.node(pair.source.skins[skin].joints[slot]), when());
                ledger.check(Kind::SkinMatrix, gap.rounding(new.size.max(growth * old.size)), place)?;
            }
            clouds[0].extend(&mut ours, &old);
            clouds[1].extend(&mut theirs, &new);
        }
        if self.skins.iter().flat_map(|(_, clouds)| clouds).all(|cloud| cloud.0.is_empty()) {
            return Ok(());
        }
        if !ours.is_finite || !theirs.is_finite {
            return Err(Kind::Bounds.fails(format!("a skinned vertex is NaN or infinite {}", when())));
        }
        for (side, old, new) in [("least", ours.least, theirs.least), ("greatest", ours.most, theirs.most)] {
            for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                let gap = Gap::between_numbers(f64::from(old[axis]) * growth, new[axis].into());
                let place = || format!("the {side} {name} of the skinned vertices {}", when());
                ledger.check(Kind::Bounds, gap.rounding(theirs.size.max(growth * ours.size)), place)?;
            }
        }
        Ok(())
    }
}

impl Pair<'_> {
    pub(super) fn unaffected_binds(&self, ledger: &mut Ledger) -> Result<(), Failure> {
        let skins: BTreeSet<_> = self.source.skinned_instances().map(|(_, skin)| skin).collect();
        for skin in skins.into_iter().filter(|&skin| !self.claim.plan.affects_skin(skin)) {
            let binds = self.source.skins[skin].inverse_binds.iter().zip(&self.candidate.skins[skin].inverse_binds);
            for (slot, (old, new)) in binds.enumerate() {
                let [old, new] = [old, new].map(|bind| bind.to_cols_array().map(f64::from));
                let gap = matrix_gap(old, new).rounding(largest(old).max(largest(new)));
                ledger.check(Kind::UnaffectedInverseBind, gap, || format!("inverse bind {slot} of skin {skin}"))?;
            }
        }
        Ok(())
    }
}
