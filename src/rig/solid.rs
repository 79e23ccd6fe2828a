//! Plain solids: the meshes of an inline rig, and the sticks that show a bare skeleton.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;

use super::Contents;
use super::mesh::{Mesh, Meshes};
use crate::base::limits;
use crate::base::maths::sincos;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, Positive, vector};
use crate::base::schema::{map_of, schema_by};
use crate::base::yaml::{Node, deserialize_from_node};

/// How far along a stick it is thickest, as a share of its length, so that it shows which way it points.
const STICK_BULGE: f64 = 0.2;

/// Round a sphere's equator. A multiple of four puts a vertex at both ends of each axis.
const SEGMENTS: u32 = 32;

/// A shape in its bone's space.
#[derive(Clone, Copy, Debug)]
pub enum Solid {
    Sphere {
        centre: DVec3,
        radius: f64,
    },
    Box {
        centre: DVec3,
        size: DVec3,
    },
    /// From the bone's origin to `end`, thickest near the origin.
    Stick {
        end: DVec3,
        radius: f64,
    },
}

deserialize_from_node!(Solid, |node| {
    node.check_keys(&["sphere", "box", "at"])?;
    let centre = vector(node.get("at").map_or(Ok(Default::default()), Node::parse::<[Metres; 3]>)?);
    match (node.get("sphere"), node.get("box")) {
        (Some(radius), None) => Ok(Solid::Sphere { centre, radius: radius.parse::<Positive<Metres>>()?.into() }),
        (None, Some(size)) => Ok(Solid::Box { centre, size: vector(size.parse::<[Positive<Metres>; 3]>()?) }),
        _ => Err(node.mistake("a mesh is one of `{sphere: RADIUS}` and `{box: [WIDTH, HEIGHT, DEPTH]}`")),
    }
});
schema_by!(Solid, |generator| map_of!(generator,
    "sphere": Metres => "The radius of a sphere.",
    "box": [Metres; 3] => "The width, height and depth of a box.",
    "at": [Metres; 3] => "Its centre, in the bone's space.",
));

impl Solid {
    /// Closed, with its triangles facing outwards.
    pub fn mesh(self, bone: usize, name: String) -> Mesh {
        let (points, triangles): (Vec<DVec3>, _) = match self {
            Self::Sphere { centre, radius } => {
                let (points, triangles) = globe(SEGMENTS, SEGMENTS / 2 - 1);
                (points.into_iter().map(|point| centre + point * radius).collect(), triangles)
            }
            Self::Box { centre, size } => {
                let corner = |index: u32| DVec3::from_array([0, 1, 2].map(|axis| f64::from(index >> axis & 1) - 0.5));
                let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
                let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
                ((0..8).map(|index| centre + corner(index) * size).collect(), triangles)
            }
            Self::Stick { end, radius } => {
                let (points, triangles) = globe(4, 1);
                let (z, x) = end.normalize_or(DVec3::Y).any_orthonormal_pair();
                let along = |height: f64| if height.abs() < 0.5 { STICK_BULGE } else { height.max(0.0) };
                let place = |point: DVec3| end * along(point.y) + (x * point.x + z * point.z) * radius;
                (points.into_iter().map(place).collect(), triangles)
            }
        };
        let positions = points.iter().flat_map(|point| point.as_vec3().to_array()).collect();
        Mesh { name, bone, metres: 1.0, positions, triangles, morphs: Vec::new(), skin: None, visibilities: Vec::new() }
    }
}

/// A unit sphere: the top, each ring from there down, and the bottom.
fn globe(segments: u32, rings: u32) -> (Vec<DVec3>, Arc<[u32]>) {
    let on_ring = |index: u32| {
        let (radius, height) = sincos(PI * f64::from(index / segments + 1) / f64::from(rings + 1));
        let (x, z) = sincos(2.0 * PI * f64::from(index % segments) / f64::from(segments));
        DVec3::new(x * radius, height, z * radius)
    };
    let points = [DVec3::Y].into_iter().chain((0..segments * rings).map(on_ring)).chain([DVec3::NEG_Y]).collect();
    let vertex = |ring: u32, segment: u32| match ring {
        0 => 0,
        _ if ring > rings => 1 + segments * rings,
        _ => 1 + (ring - 1) * segments + segment % segments,
    };
    let halves = |(ring, segment)| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, on)| vertex(ring + down, segment + on));
        [[a, b, c], [a, c, d]]
    };
    let quads = (0..=rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment)));
    (points, quads.flat_map(halves).filter(|[a, b, c]| b != c && a != c).flatten().collect())
}

/// Gives each of these bones a mesh of its own name, beside any that the rig's file has.
pub fn add(rig: &mut Contents, solids: Vec<(usize, String, Solid)>) {
    const MOST_BYTES_EACH: u64 = 32 * SEGMENTS as u64 * SEGMENTS as u64;
    if solids.is_empty() {
        return;
    }
    let of_file = std::mem::take(&mut rig.meshes);
    rig.meshes = Meshes::lazily(move || {
        limits::ASSET_BYTES.check(solids.len() as u64 * MOST_BYTES_EACH).map_err(Mistake::new)?;
        let added = solids.into_iter().map(|(bone, name, solid)| solid.mesh(bone, name));
        Ok(of_file.get()?.iter().cloned().chain(added).collect())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_face_outwards_and_hold_their_volume() {
        let centre = DVec3::new(1.0, 2.0, 3.0);
        for (solid, volume, within) in [
            (Solid::Sphere { centre, radius: 1.0 }, 4.0 / 3.0 * PI, 0.02),
            (Solid::Box { centre, size: centre }, 6.0, 1e-6),
            (Solid::Stick { end: centre, radius: 1.0 }, 2.0 / 3.0 * centre.length(), 1e-6),
        ] {
            let mesh = solid.mesh(0, String::new());
            let point = |index: u32| glam::Vec3::from_slice(&mesh.positions[3 * index as usize..]).as_dvec3();
            let corners = mesh.triangles.as_chunks::<3>().0.iter().map(|triangle| triangle.map(point));
            let signed: f64 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((signed / volume - 1.0).abs() < within, "{solid:?} holds {signed}");
        }
    }
}
