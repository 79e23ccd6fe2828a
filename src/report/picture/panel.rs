//! The things that stand in a view: a pose, colliders, the ground, and the track of a point.

use std::f64::consts::PI;
use std::ops::Range;

use glam::{DVec2, DVec3};

use super::silhouette;
use super::svg::{AMBER, Canvas, Colour, FAINT, GREY, PAPER, Pen, RED, Rect, Type, multiples, round_step};
use super::view::{Framing, Shot, Viewpoint, ground_height};
use crate::base::geometry::Shape;
use crate::base::maths::sincos;
use crate::report::scene::{Point, Take, spread};
use crate::rig::PosedMesh;

/// A track is drawn through this many samples at most.
const MOST_ON_TRACK: usize = 4000;

/// How strongly a pose is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Ghost,
    /// Lines alone, to lie over another pose.
    Outline,
    Solid,
}

/// One take, in one panel.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub take: &'a Take<'a>,
    pub framing: Framing,
}

impl Panel<'_> {
    pub fn pixel(&self, sample: usize, point: Point) -> DVec2 {
        self.framing.pixel(self.take, sample, point)
    }

    pub fn pose(&self, canvas: &mut Canvas, sample: usize, colour: Colour, weight: Weight) {
        let (take, shot) = (self.take, self.framing.shot(self.take, sample));
        let is_solid = weight == Weight::Solid;
        let outline = silhouette_of(&shot, &take.meshes(sample, false), canvas.size);
        match weight {
            Weight::Ghost => canvas.shape(&outline, colour, 0.08, Some(Pen::new(colour, 1.0).faded(0.5))),
            Weight::Outline => canvas.shape(&outline, colour, 0.08, Some(Pen::new(colour, 1.5))),
            // The fill is nearly opaque, to veil the ghosts behind, and hides half of the edge.
            Weight::Solid => canvas.shape(&outline, PAPER.towards(colour, 0.2), 0.85, Some(Pen::new(colour, 2.4))),
        }
        if is_solid && take.is_flat() {
            // A cut-out's limbs lie over its body, where one silhouette would lose them.
            let pieces =
                take.meshes(sample, false).into_iter().flat_map(|mesh| silhouette_of(&shot, &[mesh], canvas.size));
            let closed: Vec<_> = pieces.map(|piece| [&piece[..], &piece[..1]].concat()).collect();
            canvas.lines(closed, Pen::new(colour, 0.7).faded(0.3));
        }
        let ends = |link: &[Point; 2]| shot.clipped(&link.map(|point| take.at(sample, point)));
        for part in take.run.rig.physics.parts.iter().filter(|part| is_solid && part.radius > 0.0) {
            let own = take.links.iter().filter(|link| link.iter().all(|point| part.bones.contains(&point.bone)));
            let Some(&first) = part.bones.first() else { continue };
            let radius = part.radius * take.run.rig.growth(first, take.trace().pose(sample));
            let width = 2.0 * shot.pixels(radius, take.trace().position(sample, first));
            canvas.lines(own.map(ends), Pen::new(colour, width).faded(0.2));
        }
        if is_solid || outline.is_empty() {
            let pen = Pen::new(colour, if is_solid && outline.is_empty() { 2.2 } else { 1.3 });
            canvas.lines(take.links.iter().map(ends), pen.faded(if weight == Weight::Ghost { 0.45 } else { 0.9 }));
        }
        if is_solid || take.links.is_empty() {
            let joints = take.joints().into_iter().map(|bone| shot.pixel(take.trace().position(sample, bone)));
            canvas.dots(joints, if take.links.is_empty() { 4.0 } else { 1.8 }, colour);
        }
        if is_solid {
            self.colliders(canvas, sample, true);
        }
    }

    /// Scenery, the ground, and the colliders that no bone carries.
    pub fn backdrop(&self, canvas: &mut Canvas, sample: usize) {
        let shot = self.framing.shot(self.take, sample);
        canvas.shape(&silhouette_of(&shot, &self.take.meshes(sample, true), canvas.size), FAINT, 0.5, None);
        let Framing { zoom, shift, viewpoint } = self.framing;
        let height = ground_height(self.take);
        if viewpoint.is_level() {
            // The ticks stand still in the world, so a foot that slides crosses them.
            let (y, step) = (shift.y - height * zoom, round_step(16.0 / zoom));
            let ticks =
                multiples(step, -shift.x / zoom, (canvas.size.x - shift.x) / zoom).map(|at| at * zoom + shift.x);
            let pen = Pen::new(GREY, 1.0).faded(0.6);
            canvas.lines(ticks.map(|x| [DVec2::new(x, y), DVec2::new(x - 4.0, y + 5.0)]), pen);
            canvas.line(DVec2::new(0.0, y), DVec2::new(canvas.size.x, y), pen);
        } else if !self.take.is_flat() {
            self.grid(canvas, sample, DVec3::Y * height, DVec3::Y, Pen::new(FAINT, 1.0));
        }
        if let Some(camera) = shot.camera {
            canvas.outline(Rect { least: shift, most: shift + camera.size * zoom }, Pen::new(GREY, 1.0));
        }
        self.colliders(canvas, sample, false);
    }

    /// A patch of a plane, near the figure.
    fn grid(&self, canvas: &mut Canvas, sample: usize, point: DVec3, normal: DVec3, pen: Pen) {
        let (take, shot) = (self.take, self.framing.shot(self.take, sample));
        let near = take.joints().first().map_or(point, |&bone| take.trace().position(sample, bone)) - point;
        let reach = canvas.size.max_element() / shot.pixels(1.0, point + near);
        let step = round_step(reach / 12.0);
        let axis = DVec3::AXES[normal.abs().min_position()].reject_from(normal).normalize_or_zero();
        let mut lines = Vec::new();
        for (along, across) in [(axis, normal.cross(axis)), (normal.cross(axis), axis)] {
            for offset in multiples(step, near.dot(across) - reach, near.dot(across) + reach) {
                let ends = [-reach, reach].map(|end| point + across * offset + along * (near.dot(along) + end));
                lines.push(shot.clipped(&ends));
            }
        }
        canvas.lines(lines, pen);
    }

    fn colliders(&self, canvas: &mut Canvas, sample: usize, carried: bool) {
        let (run, shot) = (self.take.run, self.framing.shot(self.take, sample));
        for collider in run.rig.physics.colliders.iter().filter(|collider| collider.bone.is_some() == carried) {
            match collider.in_world(&run.rig, self.take.trace().pose(sample), run.timeline.stage) {
                Shape::Plane { point, normal } => {
                    self.grid(canvas, sample, point, normal, Pen::new(AMBER, 1.2).faded(0.5))
                }
                Shape::Capsule { axis, radius, hollow } => {
                    let along = (shot.pixel(axis.end) - shot.pixel(axis.start)).normalize_or(DVec2::X);
                    let cap = |(end, side): (DVec3, DVec2)| {
                        let (centre, radius) = (shot.pixel(end), shot.pixels(radius, end));
                        (0..=24).map(move |step| {
                            let (sine, cosine) = sincos(PI * f64::from(step) / 24.0);
                            centre + (side * sine - side.perp() * cosine) * radius
                        })
                    };
                    let outline = [(axis.start, -along), (axis.end, along)].into_iter().flat_map(cap).collect();
                    let edge = Pen::new(AMBER, 1.2).dashed(hollow);
                    canvas.shape(&[outline], AMBER, if hollow { 0.0 } else { 0.12 }, Some(edge));
                }
            }
        }
    }

    /// A line with a dot at each frame, so that the dots' spacing shows the speed.
    pub fn track(&self, canvas: &mut Canvas, samples: &Range<usize>, point: Point, pen: Pen) {
        let pixels: Vec<_> =
            spread(samples, MOST_ON_TRACK).into_iter().map(|sample| self.pixel(sample, point)).collect();
        canvas.lines([&pixels], pen);
        if !pen.dashed && samples.len() <= MOST_ON_TRACK / 10 {
            canvas.dots(pixels, pen.width + 0.6, pen.colour);
        }
    }

    /// Numbers a track's frames where there is room, those in `first` before the rest.
    pub fn number(&self, canvas: &mut Canvas, samples: &Range<usize>, first: &[usize], point: Point, colour: Colour) {
        let step = round_step(samples.len() as f64 / 24.0).max(1.0) as i64;
        let regular = samples.clone().filter(|&sample| self.take.frame(sample) % step == 0).take(100);
        let mut numbered: Vec<DVec2> = Vec::new();
        for sample in first.iter().copied().chain(regular) {
            let at = self.pixel(sample, point);
            let is_clear =
                Rect::of_size(canvas.size).contains(at) && numbered.iter().all(|old| old.distance(at) > 22.0);
            if is_clear && canvas.label(at, 5.0, &self.take.frame(sample).to_string(), Type::new(10.0, colour)) {
                canvas.dots([at], 3.4, colour);
                canvas.dots([at], 1.6, PAPER);
                numbered.push(at);
            }
        }
    }

    pub fn mark(&self, canvas: &mut Canvas, sample: usize, point: Point) {
        let at = self.pixel(sample, point);
        if at.is_finite() {
            canvas.ring(at, 8.0, Pen::new(PAPER, 4.5));
            canvas.ring(at, 8.0, Pen::new(RED, 2.2));
            canvas.reserve(Rect::around(at, DVec2::splat(16.0)));
        }
    }

    /// A bar of a round length, and where the view is from, along the bottom.
    pub fn scale(&self, canvas: &mut Canvas) {
        let (style, corner) = (Type::new(10.0, GREY), canvas.size - DVec2::new(8.0, 7.0));
        if canvas.size.x > 260.0 {
            canvas.text(corner.with_x(8.0), &self.framing.viewpoint.described(self.take), style);
        }
        if self.framing.viewpoint != Viewpoint::Camera {
            let length = round_step(30.0 / self.framing.zoom);
            let (end, tick) = (corner - DVec2::Y * 2.0, DVec2::Y * 4.0);
            let start = end - DVec2::X * length * self.framing.zoom;
            canvas.lines([[start - tick, start, end, end - tick]], Pen::new(GREY, 1.0));
            canvas.text(corner.with_x(start.x - 5.0), &self.take.length().show(length), style.ending());
        }
    }
}

fn silhouette_of(shot: &Shot, meshes: &[PosedMesh], size: DVec2) -> Vec<Vec<DVec2>> {
    let mut triangles = Vec::new();
    for mesh in meshes {
        let pixels: Vec<_> = mesh.vertices.iter().map(|&vertex| shot.pixel(vertex)).collect();
        for corners in mesh.triangles.chunks_exact(3).map(|corners| [0, 1, 2].map(|at| corners[at] as usize)) {
            match corners.map(|corner| pixels[corner]) {
                whole if whole.iter().all(|corner| corner.is_finite()) => triangles.push(whole),
                _ => {
                    let part = shot.clipped(&corners.map(|corner| mesh.vertices[corner]));
                    triangles.extend((2..part.len()).map(|last| [part[0], part[last - 1], part[last]]));
                }
            }
        }
    }
    silhouette::outline(&triangles, size)
}

/// Coloured words along the top of a panel, as many as fit.
pub fn legend(canvas: &mut Canvas, entries: impl IntoIterator<Item = (String, Colour)>) {
    let mut x = 8.0;
    for (text, colour) in entries.into_iter().filter(|(text, _)| !text.is_empty()) {
        let style = Type::new(12.0, colour);
        if canvas.size.x - x > 30.0 {
            canvas.text(DVec2::new(x, 17.0), &style.fitted(&text, canvas.size.x - x - 4.0), style);
        }
        x += style.width(&text) + 14.0;
    }
}
