//! The volume of meshes and its centre, by signed tetrahedra.
//!
//! The sum means something only for a closed surface, and few real meshes are. So vertices at one place are
//! welded, and each hole that remains is capped with a fan.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use xxhash_rust::xxh3::xxh3_64;

use crate::rig::PosedMesh;

/// A mesh thinner than this share of the root of its area is a sheet.
const THINNEST: f64 = 1e-4;

/// An amount of something, and where it is.
#[derive(Clone, Copy, Default)]
pub struct Lump {
    pub amount: f64,
    moment: DVec3,
}

impl Lump {
    pub fn at(centre: DVec3, amount: f64) -> Self {
        Self { amount, moment: centre * amount }
    }

    pub fn centre(self) -> Option<DVec3> {
        (self.amount != 0.0).then(|| self.moment / self.amount)
    }

    pub fn add(&mut self, other: Self) {
        *self = Self { amount: self.amount + other.amount, moment: self.moment + other.moment };
    }
}

#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub volume: Lump,
    pub surface: Lump,
}

impl Bulk {
    pub fn total(bulks: impl IntoIterator<Item = Self>) -> Self {
        bulks.into_iter().fold(Self::default(), |mut total, bulk| {
            total.volume.add(bulk.volume);
            total.surface.add(bulk.surface);
            total
        })
    }

    pub fn is_sheet(&self) -> bool {
        self.volume.amount <= THINNEST * self.surface.amount * self.surface.amount.sqrt()
    }

    pub fn centre(&self) -> Option<DVec3> {
        if self.is_sheet() { self.surface.centre() } else { self.volume.centre() }
    }
}

/// The vertices and the triangles' corners of every mesh of one name.
type Geometry<'m, 'a> = (Cow<'m, [DVec3]>, Cow<'a, [u32]>);

/// Weighs meshes sample after sample, and finds their holes again only when they change.
#[derive(Default)]
pub struct Scales<'a>(HashMap<&'a str, Surface<'a>>);

impl<'a> Scales<'a> {
    /// One bulk for each name, in the names' order.
    pub fn weigh(&mut self, meshes: &[PosedMesh<'a>]) -> Vec<(&'a str, Bulk)> {
        let mut objects: BTreeMap<&str, Geometry> = BTreeMap::new();
        for mesh in meshes {
            let (vertices, corners) = objects.entry(mesh.name).or_default();
            if vertices.is_empty() {
                (*vertices, *corners) = (mesh.vertices[..].into(), mesh.triangles.into());
            } else {
                corners.to_mut().extend(mesh.triangles.iter().map(|&corner| corner + vertices.len() as u32));
                vertices.to_mut().extend_from_slice(&mesh.vertices);
            }
        }
        let weigh = |(name, (vertices, corners)): (&'a str, Geometry<'_, 'a>)| {
            let surface = self.0.entry(name).or_default();
            if !surface.fits(&vertices, &corners) {
                *surface = Surface::new(&vertices, corners);
            }
            (name, surface.bulk(&vertices))
        };
        objects.into_iter().map(weigh).collect()
    }
}

#[derive(Default)]
struct Surface<'a> {
    corners: Cow<'a, [u32]>,
    vertex_count: usize,
    /// Each vertex that is at the place of an earlier one, and the first that is there.
    welds: Vec<[usize; 2]>,
    /// The edges round each hole, as its triangles run along them.
    holes: Vec<Vec<[usize; 2]>>,
}

impl<'a> Surface<'a> {
    fn new(vertices: &[DVec3], corners: Cow<'a, [u32]>) -> Self {
        let firsts = first_at_each_place(vertices);
        let edges = || {
            let triangles =
                corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|corner| firsts[corner as usize]));
            triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]])
        };
        // An edge inside the surface is run along once each way. Adding up a number for each edge at its lower vertex
        // leaves nothing where all are inside, so only the few others need sorting.
        let mut sums = vec![0_u64; vertices.len()];
        for [from, to] in edges() {
            let (sum, mark) = (&mut sums[from.min(to) as usize], xxh3_64(&from.max(to).to_le_bytes()));
            *sum = sum.wrapping_add_signed((to.cmp(&from) as i64).wrapping_mul(mark.cast_signed()));
        }
        let open = edges().filter(|&[from, to]| sums[from.min(to) as usize] != 0);
        let mut open: Vec<_> =
            open.map(|[from, to]| ([from.min(to) as usize, from.max(to) as usize], to.cmp(&from) as i32)).collect();
        open.sort_unstable();
        let rims = open.chunk_by(|a, b| a.0 == b.0).flat_map(|uses| {
            let ([low, high], net) = (uses[0].0, uses.iter().map(|edge| edge.1).sum::<i32>());
            std::iter::repeat_n(if net > 0 { [low, high] } else { [high, low] }, net.unsigned_abs() as usize)
        });
        let welds = firsts.iter().enumerate().map(|(vertex, &first)| [vertex, first as usize]);
        let welds = welds.filter(|[vertex, first]| vertex != first).collect();
        Self { holes: loops(rims), vertex_count: vertices.len(), welds, corners }
    }

    fn fits(&self, vertices: &[DVec3], corners: &[u32]) -> bool {
        (std::ptr::eq(&*self.corners, corners) || *self.corners == *corners)
            && self.vertex_count == vertices.len()
            && self.welds.iter().all(|&[vertex, first]| vertices[first] == vertices[vertex])
    }

    fn bulk(&self, vertices: &[DVec3]) -> Bulk {
        // Measuring from the mesh itself keeps the digits of one that is far from the origin.
        let Some(&origin) = vertices.first() else { return Bulk::default() };
        let (mut volume, mut surface) = (Lump::default(), Lump::default());
        let tetrahedron = |a: DVec3, b: DVec3, c: DVec3| Lump::at((a + b + c) / 4.0, a.dot(b.cross(c)) / 6.0);
        for triangle in self.corners.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize] - origin);
            volume.add(tetrahedron(a, b, c));
            surface.add(Lump::at((a + b + c) / 3.0, (b - a).cross(c - a).length() / 2.0));
        }
        for rim in &self.holes {
            let middle = rim.iter().map(|edge| vertices[edge[0]] - origin).sum::<DVec3>() / rim.len() as f64;
            for &[from, to] in rim {
                volume.add(tetrahedron(vertices[to] - origin, vertices[from] - origin, middle));
            }
        }
        // A mirrored mesh is inside out.
        let placed = |lump: Lump| Lump::at(lump.centre().unwrap_or_default() + origin, lump.amount.abs());
        Bulk { volume: placed(volume), surface: placed(surface) }
    }
}

/// For each vertex, the first that is at its place. Sorting reads memory in order, where a large table would not.
fn first_at_each_place(vertices: &[DVec3]) -> Vec<u32> {
    let place = |vertex: u32| (vertices[vertex as usize] + 0.0).to_array().map(f64::to_bits);
    let mut firsts: Vec<_> = (0..vertices.len() as u32).collect();
    let mut hashed: Vec<_> =
        firsts.iter().map(|&vertex| (xxh3_64(bytemuck::cast_slice(&place(vertex))), vertex)).collect();
    hashed.sort_unstable();
    for alike in hashed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        for &(_, vertex) in alike {
            let first = alike.iter().find(|other| place(other.1) == place(vertex));
            firsts[vertex as usize] = first.map_or(vertex, |first| first.1);
        }
    }
    firsts
}

/// Follows edges head to tail. As many leave each vertex as reach it, so every walk closes.
fn loops(edges: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<[usize; 2]>> {
    let mut onward: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for [from, to] in edges {
        onward.entry(from).or_default().push(to);
    }
    let mut found = Vec::new();
    for mut from in onward.keys().copied().collect::<Vec<_>>() {
        let mut rim = Vec::new();
        while let Some(to) = onward.get_mut(&from).and_then(Vec::pop) {
            rim.push([from, to]);
            from = to;
        }
        found.extend((!rim.is_empty()).then_some(rim));
    }
    found
}

#[cfg(test)]
mod tests {
    use parry3d_f64::mass_properties::MassProperties;
    use parry3d_f64::math::Vector;
    use parry3d_f64::transformation::convex_hull;

    use super::*;

    #[test]
    fn unwelded_mirrored_and_holed_solids_weigh_what_parry_says() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..60 {
            let offset = Vector::new(random.f64() * 50.0, 0.0, 3.0);
            let cloud: Vec<_> = (0..20).map(|_| offset + Vector::from_array([(); 3].map(|()| random.f64()))).collect();
            let (points, faces) = convex_hull(&cloud);
            let expected = MassProperties::from_trimesh(1.0, &points, &faces);
            let corners = faces.iter().skip(round % 2).flatten();
            let mut vertices: Vec<_> =
                corners.map(|&corner| DVec3::from_array(points[corner as usize].to_array())).collect();
            if round % 3 == 0 {
                vertices.reverse();
            }
            let triangles: Vec<_> = (0..vertices.len() as u32).collect();
            let bulk = Scales::default().weigh(&[PosedMesh { name: "", vertices, triangles: &triangles }])[0].1;
            assert!((bulk.volume.amount - expected.mass()).abs() < 1e-9);
            assert!(bulk.centre().unwrap().distance(DVec3::from_array(expected.local_com.to_array())) < 1e-9);
        }
    }
}
