//! One motion to draw: a run, or what a snapshot kept of one.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use glam::{DAffine3, DVec3};

use super::samples::{spread, survey};
use super::skeleton::limbs;
use crate::base::bounds::Bounds;
use crate::base::quantity::Dimension;
use crate::probe::{Point, Recording};
use crate::rig::PosedMesh;
use crate::snapshot::StoredMotion;
use crate::trace::{Trace, nearest_sample};

pub struct Take<'a> {
    pub label: String,
    pub run: &'a Recording,
    /// The rig's poses, if they are not the run's own.
    poses: Option<Trace>,
    stored: Option<&'a StoredMotion>,
    /// The samples to show. Never empty.
    pub span: Range<usize>,
    /// The velocity that makes a clip in place travel over its ground.
    pub drift: DVec3,
    /// The lines of the skeleton.
    pub links: Vec<[Point; 2]>,
    /// Meshes that stand still and dwarf what moves, such as a floor. Found only if meshes are drawn.
    scenery: OnceCell<Vec<String>>,
    pub shows_mesh: bool,
}

fn extent(points: impl IntoIterator<Item = DVec3>) -> f64 {
    Bounds::of(points).size()
}

impl<'a> Take<'a> {
    pub fn new(label: impl Into<String>, run: &'a Recording) -> Self {
        let (label, span) = (label.into(), 0..run.trace.times().len());
        let (links, scenery) = (links_of(run), OnceCell::new());
        Self { label, run, poses: None, stored: None, span, drift: DVec3::ZERO, links, scenery, shows_mesh: true }
    }

    /// This take carried to the `root` of another run, as `matches` does with `space: root`. `None` if it is there already.
    pub fn at_root_of(&self, other: &Recording) -> Option<Self> {
        let roots = |sample: usize| [other, self.run].map(|run| run.timeline.root_at(self.time(sample)));
        if self.is_stored() || self.span.clone().map(roots).all(|[theirs, own]| theirs == own) {
            return None;
        }
        let carry = |sample: usize| {
            let [theirs, own] = roots(sample).map(Option::unwrap_or_default);
            theirs * own.inverse()
        };
        Some(Self { poses: Some(self.trace().moved_by(carry)), ..Self::new(&self.label, self.run) })
    }

    /// The run's rig in a snapshot's poses. A bone that the snapshot left out keeps its place on the nearest
    /// one above it that was kept.
    pub fn stored(label: &str, run: &'a Recording, motion: &'a StoredMotion) -> Option<Self> {
        let by_name: HashMap<_, _> = motion.bones.iter().zip(0_usize..).collect();
        let kept = |bone: usize| Some((bone, *by_name.get(&run.trace.bones[bone])?));
        let holders: Vec<_> = (0..run.trace.bones.len()).map(|bone| run.rig.lineage(bone).find_map(kept)).collect();
        if motion.times.is_empty() {
            return None;
        }
        let mut trace = Trace::of(&run.rig, motion.times.len());
        let stored_values = |name: &String| motion.channels.iter().find(|channel| channel.0 == *name);
        let channels: Vec<_> = trace.channels.iter().map(stored_values).collect();
        for (sample, &time) in motion.times.iter().enumerate() {
            let (before, beside) = (motion.pose(sample), nearest_sample(run.trace.times(), time));
            let now = run.trace.pose(beside);
            let place = |(bone, holder): (usize, &Option<(usize, usize)>)| match *holder {
                Some((above, stored)) if above == bone => before[stored],
                Some((above, stored)) => before[stored] * now[above].inverse() * now[bone],
                None => now[bone],
            };
            let values = channels.iter().zip(run.trace.channel_values(beside));
            let values: Vec<_> = values.map(|(stored, &now)| stored.map_or(now, |stored| stored.1[sample])).collect();
            trace.push(time, &holders.iter().enumerate().map(place).collect::<Vec<_>>(), &values);
        }
        Some(Self { poses: Some(trace), stored: Some(motion), span: 0..motion.times.len(), ..Self::new(label, run) })
    }

    pub fn trace(&self) -> &Trace {
        self.poses.as_ref().unwrap_or(&self.run.trace)
    }

    /// Whether any of its bones is the rig's. A snapshot's may all have been renamed since.
    pub fn fits_the_rig(&self) -> bool {
        self.stored.is_none_or(|stored| stored.bones.iter().any(|name| self.run.trace.bones.contains(name)))
    }

    /// The bones that were recorded. A snapshot may have fewer than the rig, or others.
    pub fn recorded_bones(&self) -> &[String] {
        self.stored.map_or(&self.run.trace.bones, |stored| &stored.bones)
    }

    /// Of the recorded bones.
    pub fn recorded_pose(&self, sample: usize) -> &[DAffine3] {
        self.stored.map_or_else(|| self.trace().pose(sample), |stored| stored.pose(sample))
    }

    /// A channel at each sample, if it was recorded.
    pub fn channel(&self, name: &str) -> Option<Vec<f64>> {
        let is_recorded = self.stored.is_none_or(|stored| stored.channels.iter().any(|own| own.0 == name));
        let channel = self.trace().channels.iter().position(|own| own == name).filter(|_| is_recorded)?;
        Some((0..self.trace().times().len()).map(|sample| self.trace().channel_values(sample)[channel]).collect())
    }

    /// Offsets smaller than this may be only a snapshot's rounding.
    pub fn precision(&self) -> f64 {
        self.stored.map_or(0.0, |stored| stored.within / 4.0)
    }

    pub fn time(&self, sample: usize) -> f64 {
        self.trace().times()[sample]
    }

    pub fn frame(&self, sample: usize) -> i64 {
        self.run.timeline.clock.frame_number(self.time(sample))
    }

    pub fn sample_near(&self, time: f64) -> usize {
        nearest_sample(self.trace().times(), time)
    }

    pub fn survey(&self) -> Vec<usize> {
        survey(&self.span)
    }

    pub fn is_flat(&self) -> bool {
        self.run.rig.is_flat()
    }

    pub fn length(&self) -> Dimension {
        self.run.reported(Dimension::Length)
    }

    pub fn name(&self, point: Point) -> &str {
        &self.run.trace.bones[point.bone]
    }

    /// The bone's name, and which end of it.
    pub fn described(&self, point: Point) -> String {
        format!("{}{}", self.name(point), if point.own == DVec3::ZERO { "" } else { " (tip)" })
    }

    pub fn is_stored(&self) -> bool {
        self.stored.is_some()
    }

    pub fn at(&self, sample: usize, point: Point) -> DVec3 {
        self.trace().pose(sample)[point.bone].transform_point3(point.own)
    }

    /// As `at`, over the ground.
    pub fn travelled(&self, sample: usize, point: Point) -> DVec3 {
        self.at(sample, point) + self.drift * self.time(sample)
    }

    /// The point that shows a bone's motion: its tip if nothing hangs from it, and otherwise its origin.
    pub fn telling_point(&self, bone: usize) -> Point {
        let bones = &self.run.rig.bones;
        let tip = bones[bone].tip.filter(|_| bones.iter().all(|other| other.parent != Some(bone)));
        Point { bone, own: tip.unwrap_or_default() }
    }

    /// That of each joint.
    pub fn telling_points(&self) -> Vec<Point> {
        self.joints().into_iter().map(|bone| self.telling_point(bone)).collect()
    }

    /// This take's own point for one of another's, by the bone's name.
    pub fn counterpart(&self, of: &Take, point: Point) -> Option<Point> {
        let bone = self.run.rig.bone_named(of.name(point)).ok()?;
        Some(if point.own == DVec3::ZERO { Point::origin(bone) } else { self.telling_point(bone) })
    }

    /// The ends of the links, once each; or every bone, if there are no links.
    pub fn joints(&self) -> Vec<usize> {
        let mut bones: Vec<_> = self.links.iter().flatten().map(|point| point.bone).collect();
        bones.sort_unstable();
        bones.dedup();
        let camera = self.run.rig.camera_bone();
        if bones.is_empty() {
            (0..self.run.rig.bones.len()).filter(|&bone| Some(bone) != camera).collect()
        } else {
            bones
        }
    }

    pub fn local(&self, sample: usize, bone: usize) -> DAffine3 {
        let pose = self.trace().pose(sample);
        self.run.rig.bones[bone].parent.map_or(pose[bone], |parent| pose[parent].inverse() * pose[bone])
    }

    /// The scenery, or all else. A rig whose meshes cannot be had is drawn without them.
    pub fn meshes(&self, sample: usize, scenery: bool) -> Vec<PosedMesh<'a>> {
        if !self.shows_mesh {
            return Vec::new();
        }
        let still = self.scenery.get_or_init(|| self.find_scenery());
        let wanted = |name: &str| still.iter().any(|still| still == name) == scenery;
        let run = self.run;
        let Some(trace) = &self.poses else { return run.meshes_at(sample, wanted).unwrap_or_default() };
        if !run.rig.has_slots() {
            return run.rig.posed_meshes(trace.pose(sample), trace.channel_values(sample), wanted).unwrap_or_default();
        }
        let slot_history = run.slot_history.as_ref().and_then(|slot_history| slot_history.as_ref().ok());
        let slot_states = slot_history
            .and_then(|slot_history| slot_history.get(nearest_sample(run.trace.times(), self.time(sample))));
        slot_states.map(|slot_states| run.rig.slot_meshes(trace.pose(sample), slot_states, wanted)).unwrap_or_default()
    }

    fn find_scenery(&self) -> Vec<String> {
        if self.is_flat() {
            return Vec::new();
        }
        let samples = spread(&(0..self.run.trace.times().len()), 4).into_iter();
        let poses: Vec<_> = samples.map(|sample| self.run.meshes_at(sample, |_| true).unwrap_or_default()).collect();
        let Some(first) = poses.first() else { return Vec::new() };
        let is_still = |&index: &usize| poses.iter().all(|pose| pose[index].vertices == first[index].vertices);
        let (still, moving): (Vec<_>, Vec<_>) = (0..first.len()).partition(is_still);
        let figure = extent(moving.iter().flat_map(|&index| first[index].vertices.iter().copied()));
        let dwarfs = |mesh: &&PosedMesh| figure > 0.0 && extent(mesh.vertices.iter().copied()) > 3.0 * figure;
        still.iter().map(|&index| &first[index]).filter(dwarfs).map(|mesh| mesh.name.to_owned()).collect()
    }
}

fn links_of(run: &Recording) -> Vec<[Point; 2]> {
    let (bones, limbs) = (|| run.rig.bones.iter().zip(0_usize..), limbs(run));
    let joined = bones().filter(|&(_, bone)| limbs[bone]).filter_map(|(own, bone)| Some([own.parent?, bone]));
    let tips = bones().filter_map(|(own, bone)| Some([Point::origin(bone), Point { bone, own: own.tip? }]));
    joined.map(|ends| ends.map(Point::origin)).chain(tips).collect()
}
