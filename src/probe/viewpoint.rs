//! The space in which motion is judged.

use glam::{DAffine3, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::selector::Selector;
use crate::probe::camera::shot;
use crate::probe::subject::{LEAST_MOTION, Point};
use crate::probe::{Recording, Refusal};

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    #[default]
    World,
    /// Without the schedule's `root`, and without the travel of the root bone.
    Root,
    /// On the image.
    Camera,
}

/// The spaces of a measure that an image cannot show, such as a height above the ground.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum SolidSpace {
    #[default]
    World,
    /// Without the schedule's `root` and its drives, so the ground goes with them.
    Root,
}

impl SolidSpace {
    /// What takes the world into this space, unless they are the same.
    pub fn undo(self, run: &Recording, sample: usize) -> Result<Option<DAffine3>, Refusal> {
        if self == Self::Root { run.undo_root(sample) } else { Ok(None) }
    }
}

impl Space {
    /// What turns the world's axes into this space's.
    pub fn axes(self, run: &Recording, sample: usize) -> Result<DAffine3, Refusal> {
        Ok(match self {
            Self::World => DAffine3::IDENTITY,
            Self::Root => run.undo_root(sample)?.unwrap_or_default(),
            Self::Camera => shot::view(run, sample)?.from_world,
        })
    }
}

/// A space, set up for one point. That point decides which bone is the root, and the scale of the image.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    run: &'a Recording,
    point: Point,
    pub space: Space,
    /// The bone whose travel is taken out.
    pub root: Option<usize>,
    /// How many pixels a metre is where the point is first seen; 1 outside camera space. The image
    /// is measured in these metres, so that a limit means much the same in every space.
    pub pixels: f64,
}

impl<'a> Viewpoint<'a> {
    pub fn new(
        run: &'a Recording,
        (space, root): (Space, Option<&Selector>),
        point: Point,
        first: usize,
    ) -> Result<Self, Refusal> {
        let mut viewpoint = Self { run, point, space, root: None, pixels: 1.0 };
        match (space, root) {
            (Space::Root, Some(root)) => match run.bones(Some(root))?[..] {
                [bone] => viewpoint.root = Some(bone),
                _ => return Err(Refusal::no_evidence("`root` matches several bones")),
            },
            (Space::Root, None) => viewpoint.root = run.timeline.root_motion.or_else(|| carrier(run, point.bone)),
            (_, Some(_)) => return Err(Refusal::no_evidence("`root` means nothing without `space: root`")),
            (Space::Camera, None) => {
                viewpoint.at(first)?;
                let view = shot::view(run, first)?;
                let seen = view.from_world.transform_point3(point.at(run, first));
                viewpoint.pixels = view.project(seen + DVec3::X).distance(view.project(seen));
            }
            (Space::World, None) => {}
        }
        Ok(viewpoint)
    }

    pub fn at(&self, sample: usize) -> Result<DVec3, Refusal> {
        self.see(sample, self.point.at(self.run, sample))
    }

    /// Any point of the world. On the image, Y is up from the middle and Z is 0.
    pub fn see(&self, sample: usize, world: DVec3) -> Result<DVec3, Refusal> {
        let run = self.run;
        match self.space {
            Space::World => Ok(world),
            Space::Root => {
                let undo = self.space.axes(run, sample)?;
                let start = self.space.axes(run, 0).unwrap_or_default();
                let travel = self.root.map_or(DVec3::ZERO, |root| {
                    undo.transform_point3(run.trace.position(sample, root))
                        - start.transform_point3(run.trace.position(0, root))
                });
                // Still at the size that the case placed it, as every limit is.
                Ok((undo.transform_point3(world) - travel) * run.root_scale())
            }
            Space::Camera => {
                let view = shot::view(run, sample)?;
                let pixel = view.pixel(world).ok_or_else(|| shot::behind(run, self.point.bone, sample))?;
                let across = (pixel - view.size / 2.0) / self.pixels;
                Ok(DVec3::new(across.x, -across.y, 0.0))
            }
        }
    }

    /// As `see`, but where the point cannot be said it is NaN, and refused only if the sample is `judged`.
    pub fn see_if_judged(&self, sample: usize, world: DVec3, judged: &[usize]) -> Result<DVec3, Refusal> {
        match self.see(sample, world) {
            Err(_) if judged.binary_search(&sample).is_err() => Ok(DVec3::NAN),
            seen => seen,
        }
    }

    /// A point of the world at every sample of the run.
    pub fn follow(&self, world: impl Fn(usize) -> DVec3, judged: &[usize]) -> Result<Vec<DVec3>, Refusal> {
        (0..self.run.trace.times().len()).map(|sample| self.see_if_judged(sample, world(sample), judged)).collect()
    }

    /// As `follow`, for its own point.
    pub fn whole_run(&self, judged: &[usize]) -> Result<Vec<DVec3>, Refusal> {
        self.follow(|sample| self.point.at(self.run, sample), judged)
    }
}

/// The highest bone above this one that travels. An elbow that is only swung by its shoulder does not.
fn carrier(run: &Recording, bone: usize) -> Option<usize> {
    let travels = |&above: &usize| {
        let start = run.local(0, above).translation;
        (1..run.trace.times().len()).any(|sample| {
            let parent = run.rig.above(above, run.timeline.root_at(run.trace.times()[sample]), run.trace.pose(sample));
            parent.transform_point3(start).distance(run.trace.position(sample, above)) > LEAST_MOTION * run.root_scale()
        })
    };
    run.rig.lineage(bone).skip(1).filter(travels).last()
}
