//! What a probe of secondary motion watches: a part of the rig, or some bones, as points.

use std::collections::HashSet;
use std::ops::Range;

use glam::{DAffine3, DVec3};

use super::{Recording, Refusal};
use crate::base::selector::Selector;
use crate::rig::physics::{Part, PartKind};
use crate::trace::shell;

/// In metres. Less than this is rounding, not motion.
pub const LEAST_MOTION: f64 = 1e-5;

pub struct Subject<'a> {
    pub name: String,
    pub part: Option<&'a Part>,
    pub bones: Vec<usize>,
    pub points: Vec<Point>,
}

/// A point in a bone's space.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub bone: usize,
    pub own: DVec3,
}

impl Point {
    pub fn origin(bone: usize) -> Self {
        Self { bone, own: DVec3::ZERO }
    }

    pub fn at(self, run: &Recording, sample: usize) -> DVec3 {
        run.trace.world(sample, self.bone).transform_point3(self.own)
    }

    pub fn in_pose(self, world: &[DAffine3]) -> DVec3 {
        world[self.bone].transform_point3(self.own)
    }

    /// Where it would be but for teleports, which are no motion of its own.
    pub fn unteleported(self, run: &Recording, sample: usize) -> DVec3 {
        self.at(run, sample) - run.timeline.jumped(run.trace.times()[sample])
    }
}

impl<'a> Subject<'a> {
    /// Each chosen part; or the chosen bones as one subject; or else every part that moves by
    /// itself, and failing that the whole rig.
    pub fn choose(
        run: &'a Recording,
        parts: Option<&Selector>,
        bones: Option<&Selector>,
    ) -> Result<Vec<Self>, Refusal> {
        let physics = &run.rig.physics;
        let chosen = match parts {
            Some(parts) => parts.choose_among("part", &physics.part_names()).map_err(Refusal::no_evidence)?,
            None if bones.is_some() => Vec::new(),
            None => {
                (0..physics.parts.len()).filter(|&part| !matches!(physics.parts[part].kind, PartKind::Leg(_))).collect()
            }
        };
        let mut subjects: Vec<_> = chosen.into_iter().map(|part| Self::of_part(run, &physics.parts[part])).collect();
        if bones.is_some() || subjects.is_empty() {
            subjects.push(Self::of_bones(run, run.bones(bones)?));
        }
        Ok(subjects)
    }

    /// The part or bone of this name.
    pub fn named(run: &'a Recording, selector: &Selector) -> Result<Self, Refusal> {
        match selector.choose(&run.rig.physics.part_names()).as_deref() {
            Ok(&[part]) => Ok(Self::of_part(run, &run.rig.physics.parts[part])),
            _ => Ok(Self::of_bones(run, run.bones(Some(selector))?)),
        }
    }

    pub fn of_part(run: &Recording, part: &'a Part) -> Self {
        let mut subject = Self { name: part.name.clone(), part: Some(part), ..Self::of_bones(run, part.bones.clone()) };
        // The last bone of a chain does not turn by itself, so its shell would only lengthen the chain.
        subject.points.retain(|point| {
            part.bones.len() == 1 || point.own == DVec3::ZERO || run.rig.bones[point.bone].tip.is_some()
        });
        subject
    }

    pub fn of_bones(run: &Recording, bones: Vec<usize>) -> Self {
        let parents: HashSet<_> = bones.iter().filter_map(|&bone| run.rig.bones[bone].parent).collect();
        let mut points = Vec::new();
        for &bone in &bones {
            // Without a tip or a chosen child, only the bone's shell can show that it turns.
            let has_child = parents.contains(&bone);
            let reach = shell::reach(shell::DEFAULT_SHELL, &run.rig.rest_world()[bone]);
            let ends = match run.rig.bones[bone].tip {
                Some(tip) => vec![tip],
                None if has_child => Vec::new(),
                None => DVec3::AXES.map(|axis| axis * reach).to_vec(),
            };
            points.extend([DVec3::ZERO].into_iter().chain(ends).map(|own| Point { bone, own }));
        }
        let name = |bone: Option<&usize>| bone.map_or("", |&bone| &run.trace.bones[bone]);
        let name = if bones.len() > 1 {
            format!("{} … {}", name(bones.first()), name(bones.last()))
        } else {
            name(bones.first()).to_owned()
        };
        Self { name, part: None, bones, points }
    }

    /// The furthest that any point is from where it is at `reference`, and its bone.
    pub fn distance(&self, run: &Recording, sample: usize, reference: usize) -> (f64, usize) {
        let distances = self.distances(run, sample, reference).map(|(distance, point)| (distance, point.bone));
        distances.collect::<super::Largest<_>>().0.unwrap_or_default()
    }

    /// The point that is that far.
    pub fn furthest(&self, run: &Recording, sample: usize, reference: usize) -> Option<Point> {
        self.distances(run, sample, reference).collect::<super::Largest<_>>().0.map(|(_, point)| point)
    }

    fn distances(&self, run: &Recording, sample: usize, reference: usize) -> impl Iterator<Item = (f64, Point)> {
        self.points
            .iter()
            .map(move |&point| (point.unteleported(run, sample).distance(point.unteleported(run, reference)), point))
    }

    /// As `distance`, but leaving out how the subject is carried by what it hangs from.
    pub fn own_distance(&self, run: &Recording, sample: usize, reference: usize) -> (f64, usize) {
        self.own_distances(run, sample, reference).collect::<super::Largest<_>>().0.unwrap_or_default()
    }

    pub fn own_distances(
        &self,
        run: &Recording,
        sample: usize,
        reference: usize,
    ) -> impl Iterator<Item = (f64, usize)> {
        self.carried(run, sample, reference)
            .map(move |(point, carried)| (point.at(run, sample).distance(carried), point.bone))
    }

    /// Each point, and where it would be if since `reference` it had only been carried.
    pub fn carried(&self, run: &Recording, sample: usize, reference: usize) -> impl Iterator<Item = (Point, DVec3)> {
        let top = self.bones.iter().copied().min_by_key(|&bone| run.rig.lineage(bone).count()).unwrap_or_default();
        // The top bone of any part but a mass is pinned, so where it is keyed to go is not its own doing.
        let pinned = self.part.is_some_and(|part| !matches!(part.kind, PartKind::Mass(_)));
        let anchor = |sample: usize| {
            let above = run.rig.above(top, run.timeline.root_at(run.trace.times()[sample]), run.trace.pose(sample));
            if pinned { DAffine3 { translation: run.trace.position(sample, top), ..above } } else { above }
        };
        let carried = anchor(sample) * anchor(reference).inverse();
        self.points.iter().map(move |&point| (point, carried.transform_point3(point.at(run, reference))))
    }

    /// A part that is only carried along does not move.
    pub fn moves_in(&self, run: &Recording, mut samples: Range<usize>) -> bool {
        let first = samples.start;
        match self.part {
            Some(_) => self.moves_by_itself_in(run, samples),
            None => samples.any(|sample| self.distance(run, sample, first).0 > LEAST_MOTION * run.root_scale()),
        }
    }

    pub fn moves_by_itself_in(&self, run: &Recording, mut samples: Range<usize>) -> bool {
        let first = samples.start;
        samples.any(|sample| self.own_distance(run, sample, first).0 > LEAST_MOTION * run.root_scale())
    }
}

/// When a series that is at most `level` at `before` passes it on the way to `after`.
pub fn crossing(times: &[f64], series: impl Fn(usize) -> f64, [before, after]: [usize; 2], level: f64) -> f64 {
    let share = (level - series(before)) / (series(after) - series(before));
    times[before] + (times[after] - times[before]) * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 }
}
