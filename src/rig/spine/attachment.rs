//! What a slot can show, and where its vertices are.

use std::sync::Arc;

use glam::DVec2;

use super::curve::single;
use super::fields::Fields;
use super::plane::{TO_RADIANS, World, heading};
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;

#[derive(Clone, Debug, Default)]
pub struct Attachment {
    pub slot: usize,
    pub vertices: Arc<Vertices>,
    /// Three vertex indices each. There are none in what is not drawn.
    pub triangles: Arc<[u32]>,
    pub path: Option<PathShape>,
    /// The attachment whose deform keys it takes: itself, or a linked mesh's source. A region takes none.
    pub deformed_with: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Vertices {
    /// One for each vertex, in the space of the slot's bone; or one for each binding, in that of the bound bone.
    pub points: Vec<DVec2>,
    /// For each vertex its bones and their weights, if it is weighted.
    pub bindings: Option<Vec<Vec<(usize, f64)>>>,
}

#[derive(Clone, Debug)]
pub struct PathShape {
    pub is_closed: bool,
    /// The distance to the end of each curve. `None` if it is measured at every step, for constant speed.
    pub lengths: Option<Vec<f64>>,
}

/// What a slot shows at one moment.
#[derive(Clone, Debug, Default)]
pub struct SlotState {
    pub attachment: Option<usize>,
    /// Empty, or one for each of the attachment's points: in its place, or if weighted, added to it.
    pub deform: Vec<DVec2>,
}

impl Vertices {
    /// `carrier` is the slot's bone.
    pub fn in_world(&self, deform: &[DVec2], carrier: usize, world: impl Fn(usize) -> World) -> Vec<DVec2> {
        let Some(bindings) = &self.bindings else {
            let carrier = world(carrier);
            return (if deform.is_empty() { &self.points } else { deform })
                .iter()
                .map(|&point| carrier.point(point))
                .collect();
        };
        let moved = |(index, &point): (usize, &DVec2)| deform.get(index).map_or(point, |&shift| point + shift);
        let mut points = self.points.iter().enumerate().map(moved);
        let blend = |pulls: &Vec<(usize, f64)>| {
            pulls
                .iter()
                .zip(&mut points)
                .fold(DVec2::ZERO, |sum, (&(bone, weight), point)| sum + world(bone).point(point) * weight)
        };
        bindings.iter().map(blend).collect()
    }

    fn read(node: &Node, count: usize, bones: usize) -> Result<Self, Mistake> {
        let written = node.list("vertices")?;
        let point = |x: &Node, y: &Node| Ok::<_, Mistake>(DVec2::new(single(x.as_number()?), single(y.as_number()?)));
        if Some(written.len()) == count.checked_mul(2) {
            let points = written.as_chunks().0.iter().map(|[x, y]| point(x, y));
            return Ok(Self { points: points.collect::<Result<_, _>>()?, bindings: None });
        }
        let (mut points, mut bindings, mut rest) = (Vec::new(), Vec::new(), written);
        while let Some((pulls, after)) = rest.split_first() {
            let (own, later) =
                after.split_at(4 * index_below(pulls, after.len() / 4 + 1, "a count of the bones that follow")?);
            let pull = |[bone, x, y, weight]: &[Node; 4]| {
                points.push(point(x, y)?);
                Ok((index_below(bone, bones, "the index of a bone")?, single(weight.as_number()?)))
            };
            bindings.push(own.as_chunks().0.iter().map(pull).collect::<Result<_, Mistake>>()?);
            rest = later;
        }
        if bindings.len() != count {
            return Err(
                node.mistake(format!("this should have {count} vertices, and `vertices` holds {}", bindings.len()))
            );
        }
        Ok(Self { points, bindings: Some(bindings) })
    }
}

pub(super) fn index_below(node: &Node, end: usize, wanted: &str) -> Result<usize, Mistake> {
    let number = node.as_number()?;
    (number >= 0.0 && number.fract() == 0.0 && number < end as f64)
        .then_some(number as usize)
        .ok_or_else(|| node.expected(wanted))
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Region,
    Mesh,
    Outline,
    Path,
    Point,
}

const TYPES: [(&str, Type); 7] = [
    ("region", Type::Region),
    ("mesh", Type::Mesh),
    ("linkedmesh", Type::Mesh),
    ("boundingbox", Type::Outline),
    ("clipping", Type::Outline),
    ("path", Type::Path),
    ("point", Type::Point),
];

impl Attachment {
    /// `None` for a linked mesh, which takes its shape from another. `index` is its own.
    pub(super) fn read(node: &Node, index: usize, slot: usize, bones: usize) -> Result<Option<Self>, Mistake> {
        let kind = node.get("type").map_or(Ok(Type::Region), |name| name.one_of("attachment type", &TYPES))?;
        let plain = Self { slot, ..Self::default() };
        let count = match kind {
            Type::Point => return Ok(Some(plain)),
            Type::Region => {
                let vertices = Arc::new(Vertices { points: corners(node)?, bindings: None });
                return Ok(Some(Self { vertices, triangles: [0, 1, 2, 2, 3, 0].into(), ..plain }));
            }
            Type::Mesh if node.get("source").is_some() => return Ok(None),
            Type::Mesh => node.list("uvs")?.len() / 2,
            Type::Outline | Type::Path => index_below(node.required("vertexCount")?, usize::MAX, "a count")?,
        };
        let corner = |index: &Node| index_below(index, count, "the index of a vertex").map(|index| index as u32);
        let triangles = node.list("triangles")?.as_chunks::<3>().0.iter().flatten();
        Ok(Some(Self {
            vertices: Arc::new(Vertices::read(node, count, bones)?),
            triangles: triangles.map(corner).collect::<Result<_, _>>()?,
            path: (kind == Type::Path).then(|| PathShape::read(node, count)).transpose()?,
            deformed_with: Some(index),
            slot,
        }))
    }
}

impl PathShape {
    pub fn curves(&self, vertices: usize) -> usize {
        (vertices / 3).saturating_sub(usize::from(!self.is_closed))
    }

    fn read(node: &Node, vertices: usize) -> Result<Self, Mistake> {
        let lengths = (!node.flag("constantSpeed", true)?).then(|| node.numbers("lengths")).transpose()?;
        let shape = Self { is_closed: node.flag("closed", false)?, lengths };
        let curves = shape.curves(vertices);
        if curves == 0 || !vertices.is_multiple_of(3) {
            return Err(node.mistake("a path has three vertices for each knot, and at least one curve"));
        }
        if shape.lengths.as_ref().is_some_and(|lengths| lengths.len() < curves) {
            return Err(node.mistake(format!("a path without constant speed needs `lengths` for its {curves} curves")));
        }
        Ok(shape)
    }
}

/// Of an untrimmed image.
fn corners(node: &Node) -> Result<Vec<DVec2>, Mistake> {
    let [x, y, rotation, scale_x, scale_y] =
        node.several([("x", 0.0), ("y", 0.0), ("rotation", 0.0), ("scaleX", 1.0), ("scaleY", 1.0)])?;
    let size = DVec2::new(node.required("width")?.as_number()?, node.required("height")?.as_number()?);
    let least = -size / 2.0 * DVec2::new(scale_x, scale_y);
    let most = least + size * DVec2::new(scale_x, scale_y);
    let DVec2 { x: cosine, y: sine } = heading(rotation * TO_RADIANS);
    let place = |(u, v): (f64, f64)| DVec2::new(u * cosine + x - v * sine, v * cosine + y + u * sine);
    Ok([(least.x, least.y), (least.x, most.y), (most.x, most.y), (most.x, least.y)].map(place).to_vec())
}
