//! Reads what a slot can show.

use std::sync::Arc;

use glam::DVec2;

use super::fields::Fields;
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::rig::spine::attachment::{Attachment, PathShape, Vertices};
use crate::rig::spine::curve::single;
use crate::rig::spine::plane::{TO_RADIANS, heading};

pub fn index_below(node: &Node, end: usize, wanted: &str) -> Result<usize, Mistake> {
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

/// `None` for a linked mesh, which takes its shape from another. `index` is its own.
pub fn read(node: &Node, index: usize, slot: usize, bones: usize) -> Result<Option<Attachment>, Mistake> {
    let kind = node.get("type").map_or(Ok(Type::Region), |name| name.one_of("attachment type", &TYPES))?;
    let plain = Attachment { slot, ..Attachment::default() };
    let count = match kind {
        Type::Point => return Ok(Some(plain)),
        Type::Region => {
            let vertices = Arc::new(Vertices { points: corners(node)?, bindings: None });
            return Ok(Some(Attachment { vertices, triangles: [0, 1, 2, 2, 3, 0].into(), ..plain }));
        }
        Type::Mesh if node.get("source").is_some() => return Ok(None),
        Type::Mesh => node.list("uvs")?.len() / 2,
        Type::Outline | Type::Path => index_below(node.required("vertexCount")?, usize::MAX, "a count")?,
    };
    let corner = |index: &Node| index_below(index, count, "the index of a vertex").map(|index| index as u32);
    let triangles = node.list("triangles")?.as_chunks::<3>().0.iter().flatten();
    Ok(Some(Attachment {
        vertices: Arc::new(vertices(node, count, bones)?),
        triangles: triangles.map(corner).collect::<Result<_, _>>()?,
        path: (kind == Type::Path).then(|| path_shape(node, count)).transpose()?,
        deformed_with: Some(index),
        slot,
    }))
}

fn vertices(node: &Node, count: usize, bones: usize) -> Result<Vertices, Mistake> {
    let written = node.list("vertices")?;
    let point = |x: &Node, y: &Node| Ok::<_, Mistake>(DVec2::new(single(x.as_number()?), single(y.as_number()?)));
    if Some(written.len()) == count.checked_mul(2) {
        let points = written.as_chunks().0.iter().map(|[x, y]| point(x, y));
        return Ok(Vertices { points: points.collect::<Result<_, _>>()?, bindings: None });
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
        return Err(node.mistake(format!("this should have {count} vertices, and `vertices` holds {}", bindings.len())));
    }
    Ok(Vertices { points, bindings: Some(bindings) })
}

fn path_shape(node: &Node, vertices: usize) -> Result<PathShape, Mistake> {
    let lengths = (!node.flag("constantSpeed", true)?).then(|| node.numbers("lengths")).transpose()?;
    let shape = PathShape { is_closed: node.flag("closed", false)?, lengths };
    let curves = shape.curves(vertices);
    if curves == 0 || !vertices.is_multiple_of(3) {
        return Err(node.mistake("a path has three vertices for each knot, and at least one curve"));
    }
    if shape.lengths.as_ref().is_some_and(|lengths| lengths.len() < curves) {
        return Err(node.mistake(format!("a path without constant speed needs `lengths` for its {curves} curves")));
    }
    Ok(shape)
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
