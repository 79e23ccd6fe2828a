//! A take's skeleton as the player has it: numbered points, and the lines between them.

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use serde::Serialize;

use crate::report::scene::{Point, Take};
use crate::trace::shell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Origin,
    Tip,
    Axis(usize),
}

#[derive(Default, Serialize)]
pub struct Points {
    label: &'static str,
    /// The first points are the bones' origins, in order, and there are this many.
    joints: usize,
    bones: Vec<[usize; 2]>,
    /// Lines that only say whose child a bone is.
    ties: Vec<[usize; 2]>,
    /// Of the marked bone, so that a turn shows even in a bone with no length.
    axes: Vec<[usize; 2]>,
    /// On the take's recorded bones.
    #[serde(skip)]
    pub points: Vec<(Point, Role)>,
}

impl Points {
    pub fn of(label: &'static str, take: &Take, marked: Option<&str>, axis_length: f64) -> Self {
        let (rig, names) = (&take.run.rig, take.recorded_bones());
        let in_rig: HashMap<_, _> = rig.bone_names().into_iter().zip(0_usize..).collect();
        let in_take: HashMap<_, _> = names.iter().zip(0..).collect();
        let links: HashSet<_> = take.links.iter().map(|link| link.map(|end| end.bone)).collect();
        let points = (0..names.len()).map(|bone| (Point::origin(bone), Role::Origin)).collect();
        let mut all = Self { label, joints: names.len(), points, ..Self::default() };
        for (bone, name) in names.iter().enumerate() {
            let Some(&own) = in_rig.get(name.as_str()) else { continue };
            if let Some(above) = rig.bones[own].parent
                && let Some(&parent) = in_take.get(&rig.bones[above].name)
            {
                if links.contains(&[above, own]) { &mut all.bones } else { &mut all.ties }.push([parent, bone]);
            }
            if let Some(tip) = rig.bones[own].tip {
                let line = all.line_to(bone, Role::Tip, tip);
                all.bones.push(line);
            }
            if marked == Some(name) {
                let reach = shell::reach(axis_length, &rig.rest_world()[own]);
                let axes = DVec3::AXES.iter().enumerate().take(if take.is_flat() { 2 } else { 3 });
                all.axes = axes.map(|(index, axis)| all.line_to(bone, Role::Axis(index), axis * reach)).collect();
            }
        }
        all
    }

    fn line_to(&mut self, bone: usize, role: Role, own: DVec3) -> [usize; 2] {
        self.points.push((Point { bone, own }, role));
        [bone, self.points.len() - 1]
    }

    /// An origin is known even if its bone's axes are NaN.
    pub fn at(&self, index: usize, take: &Take, sample: usize) -> DVec3 {
        let ((point, role), pose) = (self.points[index], take.recorded_pose(sample));
        if role == Role::Origin { pose[point.bone].translation } else { point.in_pose(pose) }
    }

    /// What each point is, in terms that another take shares.
    pub fn names<'a>(&'a self, take: &'a Take) -> impl Iterator<Item = (&'a str, Role)> {
        self.points.iter().map(|&(point, role)| (take.recorded_bones()[point.bone].as_str(), role))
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
