//! What a slot can show, and where its vertices are.

use std::sync::Arc;

use glam::DVec2;

use super::plane::World;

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
}

impl PathShape {
    pub fn curves(&self, vertices: usize) -> usize {
        (vertices / 3).saturating_sub(usize::from(!self.is_closed))
    }
}
