//! From the world to a panel's pixels.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};

use super::svg::Rect;
use crate::base::maths::{atan2, sincos};
use crate::report::scene::{Point, Take};
use crate::rig::physics::View;

/// A fitted view is this much larger than what it shows.
const MARGIN: f64 = 1.15;

#[derive(Clone, Copy, PartialEq)]
pub enum Viewpoint {
    /// Orthographic, with these directions of the world to the right and up.
    Fitted {
        right: DVec3,
        up: DVec3,
    },
    Camera,
}

impl Viewpoint {
    pub const FRONT: Self = Self::level(DVec3::X);
    pub const SIDE: Self = Self::level(DVec3::Z);
    pub const TOP: Self = Self::Fitted { right: DVec3::X, up: DVec3::NEG_Z };

    const fn level(right: DVec3) -> Self {
        Self::Fitted { right, up: DVec3::Y }
    }

    /// The view that shows most of the motion, with travel from left to right.
    pub fn suiting(take: &Take) -> Self {
        if take.is_flat() {
            return Self::FRONT;
        }
        let (survey, mut offsets) = (take.survey(), Vec::new());
        let points = take.telling_points();
        let mut travel = DVec3::ZERO;
        for &point in &points {
            let path: Vec<_> = survey.iter().map(|&at| take.travelled(at, point)).filter(|at| at.is_finite()).collect();
            let mean = path.iter().sum::<DVec3>() / path.len() as f64;
            offsets.extend(path.iter().map(|&at| at - mean));
            travel += path.last().zip(path.first()).map_or(DVec3::ZERO, |(last, first)| *last - *first);
        }
        // The body's own shape counts for a little, and decides if nothing moves sideways.
        let body = || points.iter().map(|&point| take.at(take.span.start, point));
        let middle = body().sum::<DVec3>() / points.len() as f64;
        offsets.extend(body().map(|at| (at - middle) * 0.15 * (survey.len() as f64).sqrt()));
        let is_level = take
            .links
            .iter()
            .flatten()
            .chain(&points)
            .all(|&point| survey.iter().all(|&at| (take.at(at, point).y - middle.y).abs() < 1e-6));
        let is_wide =
            [DVec3::X, DVec3::Z].iter().all(|axis| offsets.iter().any(|offset| offset.dot(*axis).abs() > 1e-6));
        if is_level && is_wide {
            return Self::TOP;
        }
        let right = widest(&offsets);
        let reach = offsets.iter().map(|offset| offset.length()).fold(0.0, f64::max);
        Self::level(if right.dot(travel) < -0.5 * reach * points.len() as f64 { -right } else { right })
    }

    /// This view, or one turned to show `offset` if this one hides much of it.
    pub fn showing(self, offset: DVec3) -> Self {
        match self {
            Self::Fitted { right, up } if offset.dot(right.cross(up)).abs() > 0.5 * offset.length() => {
                let across = offset.with_y(0.0).normalize_or(right);
                Self::level(if across.dot(right) < 0.0 { -across } else { across })
            }
            _ => self,
        }
    }

    pub fn described(self, take: &Take) -> String {
        let named = |direction: DVec3| {
            let axis = direction.abs().max_position();
            let about = if direction[axis].abs() < 0.999 { "about " } else { "" };
            format!("{about}{}{}", if direction[axis] < 0.0 { "-" } else { "+" }, ["x", "y", "z"][axis])
        };
        match self {
            Self::Camera => "through the camera".to_owned(),
            _ if take.is_flat() && self == Self::FRONT => String::new(),
            Self::Fitted { right, up } => format!("seen from {}", named(right.cross(up))),
        }
    }

    /// What the figure covers at a sample, before any zoom.
    pub fn covered(self, take: &Take, sample: usize) -> Rect {
        let shot = Framing::plain(self).shot(take, sample);
        if let Some(camera) = shot.camera {
            return Rect::of_size(camera.size);
        }
        let joints = take.joints().into_iter().map(Point::origin);
        let skeleton = take.links.iter().flatten().copied().chain(joints).map(|point| take.at(sample, point));
        let vertices = take.meshes(sample, false).into_iter().flat_map(|mesh| mesh.vertices);
        Rect::holding(skeleton.chain(vertices).map(|point| shot.pixel(point)))
    }

    /// With the ground too, if that is near.
    pub fn grounded(self, take: &Take, covered: Rect) -> Rect {
        let ground = -ground_height(take);
        let is_near = ground > covered.most.y && ground - covered.most.y < 0.5 * covered.size().y;
        if self.is_level() && is_near { Rect { most: covered.most.with_y(ground), ..covered } } else { covered }
    }

    pub fn is_level(self) -> bool {
        matches!(self, Self::Fitted { up: DVec3::Y, .. })
    }
}

pub fn ground_height(take: &Take) -> f64 {
    take.run.timeline.stage.map_or(0.0, |stage| stage.translation.y)
}

/// The level direction in which the offsets spread most; an axis, if one is near.
fn widest(offsets: &[DVec3]) -> DVec3 {
    let level = || offsets.iter().map(|offset| offset.xz()).filter(|offset| offset.is_finite());
    let (xz, difference) = level().fold((0.0, 0.0), |sum, at| (sum.0 + at.x * at.y, sum.1 + at.x * at.x - at.y * at.y));
    let (z, x) = sincos(atan2(2.0 * xz, difference) / 2.0);
    let direction = DVec3::new(x, 0.0, z);
    [DVec3::X, DVec3::Z].into_iter().find(|axis| axis.dot(direction).abs() > 0.97).unwrap_or(direction)
}

#[derive(Clone, Copy)]
pub struct Framing {
    pub viewpoint: Viewpoint,
    pub zoom: f64,
    pub shift: DVec2,
}

impl Framing {
    pub fn plain(viewpoint: Viewpoint) -> Self {
        Self { viewpoint, zoom: 1.0, shift: DVec2::ZERO }
    }

    /// Puts `covered` in the middle of a panel of `size`, clear of its legend and its scale.
    pub fn fitting(viewpoint: Viewpoint, covered: Rect, size: DVec2) -> Self {
        let room = match viewpoint {
            Viewpoint::Camera => size,
            _ => (size / MARGIN).min(size - DVec2::new(8.0, 56.0)).max(size / 2.0),
        };
        let zoom = Some((room / covered.size()).min_element()).filter(|zoom| zoom.is_normal()).unwrap_or(100.0);
        Self { viewpoint, zoom, shift: size / 2.0 - covered.centre() * zoom }
    }

    /// A take that has no camera is seen from the front.
    pub fn shot(&self, take: &Take, sample: usize) -> Shot {
        let camera = take.run.rig.physics.camera.as_ref().filter(|_| self.viewpoint == Viewpoint::Camera);
        let camera = camera.map(|camera| camera.view(take.trace().pose(sample)));
        let (right, up) = match self.viewpoint {
            Viewpoint::Fitted { right, up } => (right, up),
            Viewpoint::Camera => (DVec3::X, DVec3::Y),
        };
        let turned = DAffine3::from_mat3(DMat3::from_cols(right, up, right.cross(up)).transpose());
        let fitted = turned * DAffine3::from_translation(take.drift * take.time(sample));
        Shot {
            from_world: camera.map_or(fitted, |camera| camera.from_world),
            camera,
            zoom: self.zoom,
            shift: self.shift,
        }
    }

    /// Where a point of a take is at a sample.
    pub fn pixel(&self, take: &Take, sample: usize, point: Point) -> DVec2 {
        self.shot(take, sample).pixel(take.at(sample, point))
    }
}

/// A framing at one instant.
pub struct Shot {
    from_world: DAffine3,
    pub camera: Option<View>,
    zoom: f64,
    shift: DVec2,
}

impl Shot {
    /// NaN behind the camera.
    pub fn pixel(&self, point: DVec3) -> DVec2 {
        let seen = self.from_world.transform_point3(point);
        if self.clearance(seen) < 0.0 { DVec2::NAN } else { self.project(seen) }
    }

    /// How many pixels a length at `point` covers.
    pub fn pixels(&self, length: f64, point: DVec3) -> f64 {
        let seen = self.from_world.transform_point3(point);
        self.project(seen + DVec3::X * length).distance(self.project(seen))
    }

    /// The part of a polygon, or of a line, that is in front of the camera.
    pub fn clipped(&self, corners: &[DVec3]) -> Vec<DVec2> {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|corner| self.from_world.transform_point3(corner));
            let (here, there) = (self.clearance(from), self.clearance(to));
            kept.extend((here >= 0.0).then(|| self.project(from)));
            kept.extend((here * there < 0.0).then(|| self.project(from.lerp(to, here / (here - there)))));
        }
        kept
    }

    fn clearance(&self, seen: DVec3) -> f64 {
        self.camera.map_or(1.0, |camera| -seen.z - camera.near.max(0.01))
    }

    fn project(&self, seen: DVec3) -> DVec2 {
        self.camera.map_or(DVec2::new(seen.x, -seen.y), |camera| camera.project(seen)) * self.zoom + self.shift
    }
}
