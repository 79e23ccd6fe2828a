//! A skeleton as points, and the lines between them.

use std::collections::HashMap;

use glam::DVec3;
use serde::Serialize;

use super::take::Take;
use crate::report::picture::limbs;
use crate::trace::shell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Origin,
    Tip,
    Axis(usize),
}

pub struct Point {
    pub bone: usize,
    pub role: Role,
    /// In the bone's space.
    local: DVec3,
}

#[derive(Default, Serialize)]
pub struct Figure {
    label: String,
    /// The first points are the bones' origins, in order, and there are this many.
    joints: usize,
    bones: Vec<[usize; 2]>,
    /// Lines that only say whose child a bone is.
    ties: Vec<[usize; 2]>,
    /// Of the marked bone, so that a turn shows even in a bone with no length.
    axes: Vec<[usize; 2]>,
    #[serde(skip)]
    pub points: Vec<Point>,
}

impl Point {
    pub fn at(&self, take: &Take, sample: usize) -> DVec3 {
        let world = take.world(sample, self.bone);
        if self.role == Role::Origin { world.translation } else { world.transform_point3(self.local) }
    }
}

impl Figure {
    pub fn of(take: &Take, marked: Option<&str>, axis_length: f64) -> Self {
        let (rig, limbs, joints) = (&take.run.rig, limbs(take.run), take.bones.len());
        let in_rig: HashMap<_, _> = rig.bone_names().into_iter().zip(0_usize..).collect();
        let in_take: HashMap<_, _> = take.bones.iter().zip(0..).collect();
        let points = (0..joints).map(|bone| Point { bone, role: Role::Origin, local: DVec3::ZERO }).collect();
        let mut figure = Self { label: take.label.to_owned(), joints, points, ..Self::default() };
        for (bone, name) in take.bones.iter().enumerate() {
            let Some(&own) = in_rig.get(name.as_str()) else { continue };
            if let Some(&parent) = rig.bones[own].parent.and_then(|above| in_take.get(&rig.bones[above].name)) {
                if limbs[own] { &mut figure.bones } else { &mut figure.ties }.push([parent, bone]);
            }
            if let Some(tip) = rig.bones[own].tip {
                let line = figure.line_to(bone, Role::Tip, tip);
                figure.bones.push(line);
            }
            if marked == Some(name) {
                let reach = shell::reach(axis_length, &rig.rest_world()[own]);
                let axes = DVec3::AXES.iter().enumerate().take(if rig.is_flat() { 2 } else { 3 });
                figure.axes = axes.map(|(index, axis)| figure.line_to(bone, Role::Axis(index), axis * reach)).collect();
            }
        }
        figure
    }

    fn line_to(&mut self, bone: usize, role: Role, local: DVec3) -> [usize; 2] {
        self.points.push(Point { bone, role, local });
        [bone, self.points.len() - 1]
    }

    /// The points that a view should fit: those of limbs, or every joint of a rig that has none.
    pub fn framed(&self) -> Vec<usize> {
        let mut points = if self.bones.is_empty() { (0..self.joints).collect() } else { self.bones.concat() };
        points.extend(self.axes.first().map(|[marked, _]| marked));
        points.sort_unstable();
        points.dedup();
        points
    }
}
