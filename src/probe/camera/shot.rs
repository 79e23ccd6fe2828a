//! Geometry through the camera, clipped at its near plane.

use glam::{DVec2, DVec3};

use crate::probe::body::figure::Figure;
use crate::probe::{Form, Recording, Refusal, Sketch};
use crate::rig::PosedMesh;
use crate::rig::physics::View;

pub fn view(run: &Recording, sample: usize) -> Result<View, Refusal> {
    let Some(camera) = &run.rig.physics.camera else {
        return Err(Refusal::no_evidence(
            "the rig has no camera; add one, such as `camera: {at: [0, 1, 4], look: BONE}`",
        ));
    };
    let mut view = camera.view(run.trace.pose(sample));
    view.near *= run.root_scale();
    match view.from_world.is_finite() {
        true => Ok(view),
        false => Err(Refusal::no_evidence(format!("the camera's scale is zero at frame {}", run.frame(sample)))),
    }
}

pub fn behind(run: &Recording, bone: usize, sample: usize) -> Refusal {
    Refusal::no_evidence(format!("`{}` is behind the camera at frame {}", run.trace.bones[bone], run.frame(sample)))
}

/// The way that the camera looks to see a point of the world. `None` behind it.
pub fn line_of_sight(view: &View, point: DVec3) -> Option<DVec3> {
    let seen = view.from_world.transform_point3(point);
    let sight = if view.is_perspective { seen } else { DVec3::NEG_Z };
    (seen.z < 0.0).then(|| view.from_world.inverse().transform_vector3(sight))
}

/// In pixels from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub least: DVec2,
    pub most: DVec2,
}

impl Rectangle {
    pub fn point(at: DVec2) -> Self {
        Self { least: at, most: at }
    }

    pub fn size(self) -> DVec2 {
        self.most - self.least
    }

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn within(self, image: DVec2) -> Self {
        Self { least: self.least.clamp(DVec2::ZERO, image), most: self.most.clamp(DVec2::ZERO, image) }
    }

    /// The share of its area that is in the image.
    pub fn inside(self, image: DVec2) -> f64 {
        let area = self.size().element_product();
        if area > 0.0 { self.within(image).size().element_product() / area } else { 0.0 }
    }

    /// Left, top, right, bottom.
    pub fn sides(self) -> [f64; 4] {
        [self.least.x, self.least.y, self.most.x, self.most.y]
    }
}

/// Visits each triangle of the mesh, or what is left of it beyond the near plane. A corner is its pixel and
/// its nearness, which is larger for nearer things and linear across the image.
pub fn visit_triangles(view: &View, mesh: &PosedMesh, mut visit: impl FnMut([DVec3; 3])) {
    let corner = |seen: DVec3| view.project(seen).extend(if view.is_perspective { -1.0 / seen.z } else { seen.z });
    let is_seen = |seen: DVec3| seen.z <= -view.near;
    let seen: Vec<_> = mesh.vertices.iter().map(|&vertex| view.from_world.transform_point3(vertex)).collect();
    let corners: Vec<_> = seen.iter().map(|&seen| is_seen(seen).then(|| corner(seen))).collect();
    for &[a, b, c] in mesh.triangles.as_chunks::<3>().0 {
        let (a, b, c) = (a as usize, b as usize, c as usize);
        if let (Some(a), Some(b), Some(c)) = (corners[a], corners[b], corners[c]) {
            visit([a, b, c]);
            continue;
        }
        let mut polygon = Vec::new();
        for [from, to] in [[a, b], [b, c], [c, a]] {
            polygon.extend(corners[from]);
            if corners[from].is_some() != corners[to].is_some() {
                // Always from the same end, so that two triangles cut their common edge at one point.
                let (from, to) = (seen[from.min(to)], seen[from.max(to)]);
                polygon.push(corner(from.lerp(to, (-view.near - from.z) / (to.z - from.z)).with_z(-view.near)));
            }
        }
        for pair in polygon.windows(2).skip(1) {
            visit([polygon[0], pair[0], pair[1]]);
        }
    }
}

/// The box round what is in front of the camera, if anything is.
pub fn outline<'a>(view: &View, meshes: impl IntoIterator<Item = &'a PosedMesh<'a>>) -> Option<Rectangle> {
    let mut whole = Rectangle { least: DVec2::INFINITY, most: DVec2::NEG_INFINITY };
    for mesh in meshes {
        visit_triangles(view, mesh, |[a, b, c]| {
            let (least, most) = (a.min(b).min(c).truncate(), a.max(b).max(c).truncate());
            whole = whole.union(Rectangle { least, most });
        });
        let points = mesh.vertices.iter().filter(|_| mesh.triangles.is_empty());
        whole = points.filter_map(|&point| view.pixel(point)).map(Rectangle::point).fold(whole, Rectangle::union);
    }
    whole.least.is_finite().then_some(whole)
}

/// Marks the camera's view, and the part of it that the figure covers.
pub fn sketch(sketch: &mut Sketch, figure: &Figure) {
    let (Ok(view), Ok(meshes)) = (view(sketch.run, sketch.sample), figure.at(sketch.sample)) else { return };
    sketch.reference(Form::whole_view(view));
    if let Some(Rectangle { least, most }) = outline(&view, &meshes) {
        sketch.subject(Form::View(Box::new(view), [least, most]));
    }
}
