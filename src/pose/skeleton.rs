//! A pose and its world transforms, kept in step while solvers change it.

use glam::{DAffine3, DQuat, DVec3};

use crate::base::geometry::Shape;
use crate::base::maths;
use crate::rig::physics::Camera;
use crate::rig::{Pose, Rig};

pub struct Skeleton<'a> {
    pub rig: &'a Rig,
    pub pose: Pose,
    pub world: Vec<DAffine3>,
    pub root: Option<DAffine3>,
    /// What stands above the bones that have no parent.
    base: Option<DAffine3>,
    stage: Option<DAffine3>,
}

impl<'a> Skeleton<'a> {
    /// `stage` is the schedule's `root`, without its drives.
    pub fn new(rig: &'a Rig, stage: Option<DAffine3>) -> Self {
        Self { rig, pose: rig.rest_pose(), world: rig.rest_world().to_vec(), root: None, base: rig.base(None), stage }
    }

    pub fn set(&mut self, pose: &Pose, root: Option<DAffine3>) {
        self.set_some(pose, root, self.rig.parents_first());
    }

    /// As `set`, but it works out only `bones`, which must come parents first.
    pub fn set_some(&mut self, pose: &Pose, root: Option<DAffine3>, bones: &[usize]) {
        self.pose.copy_from(pose);
        (self.root, self.base) = (root, self.rig.base(root));
        self.refresh(bones);
    }

    /// Works out every world transform anew.
    pub fn place(&mut self, root: Option<DAffine3>) {
        (self.root, self.base) = (root, self.rig.base(root));
        self.rig.to_world(&self.pose, root, &mut self.world);
    }

    /// `bones` must come parents first.
    #[inline]
    pub fn refresh(&mut self, bones: &[usize]) {
        self.rig.refresh(&self.pose, self.base.as_ref(), &mut self.world, bones);
    }

    #[inline]
    pub fn above(&self, bone: usize) -> DAffine3 {
        *self.rig.bones[bone]
            .parent
            .map(|parent| &self.world[parent])
            .or(self.base.as_ref())
            .unwrap_or(&DAffine3::IDENTITY)
    }

    pub fn position(&self, bone: usize) -> DVec3 {
        self.world[bone].translation
    }

    /// How much the schedule's `root` enlarges the scene. Gravity and step lengths follow it.
    pub fn stage_scale(&self) -> f64 {
        self.stage.map_or(1.0, |stage| maths::largest_scale(&stage))
    }

    pub fn collider(&self, index: usize) -> Shape {
        self.rig.physics.colliders[index].in_world(self.rig, &self.world, self.stage)
    }

    /// Turns `bone` the short way until the point `own`, in its space, lies towards `target`.
    /// Under a parent of no size nothing has a direction, and it is left as it is.
    #[inline]
    pub fn aim(&mut self, bone: usize, own: DVec3, target: DVec3) {
        self.turn_towards(bone, self.pose.locals[bone].matrix().transform_vector3(own), target);
        self.refresh(&[bone]);
    }

    /// As `aim`, for a direction in the parent's space. It leaves the world transform stale.
    #[inline]
    pub fn turn_towards(&mut self, bone: usize, direction: DVec3, target: DVec3) {
        let wanted = self.above(bone).inverse().transform_point3(target) - self.pose.locals[bone].at;
        let turn = maths::turn_between(direction, wanted);
        if turn != DQuat::IDENTITY {
            self.pose.locals[bone].turn_by(turn);
        }
    }

    /// The camera is scenery: drives of the root do not carry it. With `follow` it has moved by the
    /// first vector and looks at the second; without, it stands still and looks at its subject.
    pub fn aim_camera(&mut self, follow: Option<(DVec3, DVec3)>) {
        let Some(camera @ &Camera { look: Some(look), .. }) = self.rig.physics.camera.as_ref() else { return };
        let keyed = self.pose.locals[camera.bone].at;
        let eye = self.rig.base(self.stage).map_or(keyed, |stage| stage.transform_point3(keyed));
        let (shift, focus) = follow.unwrap_or((DVec3::ZERO, self.position(look)));
        self.world[camera.bone] = Camera::aimed(eye + shift, focus);
    }
}
