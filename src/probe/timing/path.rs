//! A point's path, at the rate at which it is judged.
//!
//! Angles and steps "per frame" change with the frame rate, so they are taken at a declared one,
//! whatever the run's is.

use std::ops::Range;

use glam::DVec3;

use crate::base::bounds::Bounds;
use crate::base::maths::radians_between;
use crate::base::quantity::{Metres, vector};
use crate::base::schema::written_as;
use crate::base::selector::Selector;
use crate::base::yaml::deserialize_from_node;
use crate::probe::limbs::anatomy;
use crate::probe::spans::runs;
use crate::probe::subject::Point;
use crate::probe::viewpoint::{Space, Viewpoint};
use crate::probe::{Evidence, Recording, Refusal};

/// A point is still below the least of these: a share of its path's extent each second, which is a
/// thousandth in a film frame; and a share of its top speed, so that a long journey is no hold.
const STILL_BY_EXTENT: f64 = 0.024;
const STILL_BY_SPEED: f64 = 0.05;

/// Slower than this share of the rig's size each second, the shape of a path cannot be seen.
const VISIBLE_SPEED: f64 = 0.2;

/// Which point of a bone is followed.
#[derive(Clone, Copy)]
pub enum Place {
    Head,
    Tip,
    Offset(DVec3),
}

deserialize_from_node!(Place, |node| match (node.as_text(), node.as_list()) {
    (Some("head"), _) => Ok(Place::Head),
    (Some("tip"), _) => Ok(Place::Tip),
    (_, Some(_)) => node.parse::<[Metres; 3]>().map(vector).map(Place::Offset),
    _ => Err(node.expected("`head`, `tip`, or an offset such as `[0, 10cm, 0]`")),
});
written_as!(Place: "head", "tip", [Metres; 3]);

/// Declares a probe with the arguments that every probe of a path takes.
macro_rules! path_probe {
    ($(#[$description:meta])* pub struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$description])*
        #[derive(Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default)]
        pub struct $name {
            /// The bones to follow, each by itself. By default they are the hands and the head, or else the ends of the
            /// rig that are not feet; for `pops`, they are every bone that is seen.
            bones: Option<crate::base::selector::Selector>,
            /// The point of each bone that is followed: `head`, `tip`, or an offset along the bone's axes. By default
            /// it is the head; with no `bones`, it is the tip if the rig gives one.
            point: Option<super::path::Place>,
            /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
            space: crate::probe::viewpoint::Space,
            /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion`
            /// bone, or else the highest bone above that is keyed to travel.
            root: Option<crate::base::selector::Selector>,
            /// The frames in a second at which the motion is judged. By default it is the clip's own rate, if it was
            /// baked at 20 to 30 fps, and otherwise 24.
            rate: Option<crate::base::quantity::FrameRate>,
            /// The speed at or below which the point holds. By default it is the less of 2.4% of its path's extent a
            /// second, and 5% of its top speed.
            still: Option<crate::base::quantity::Positive<crate::base::quantity::MetresPerSecond>>,
            /// Whether to count by the plain rule, and excuse nothing. The default is `false`.
            strict: bool,
            $($(#[$about])* $field: $type,)*
        }

        impl $name {
            fn tracking(&self) -> super::path::Tracking<'_> {
                super::path::Tracking {
                    bones: self.bones.as_ref(),
                    place: self.point,
                    space: (self.space, self.root.as_ref()),
                    rate: self.rate.map(f64::from),
                    still: self.still.map(f64::from),
                }
            }
        }
    };
}

pub(super) use path_probe;

pub struct Tracking<'a> {
    pub bones: Option<&'a Selector>,
    pub place: Option<Place>,
    pub space: (Space, Option<&'a Selector>),
    pub rate: Option<f64>,
    pub still: Option<f64>,
}

/// One unbroken stretch of one point's motion. Step `i` goes from point `i` to the next.
pub struct Path {
    pub bone: usize,
    /// In the bone's space.
    pub own: DVec3,
    pub times: Vec<f64>,
    pub points: Vec<DVec3>,
    /// In the world, whatever the space.
    pub heights: Vec<f64>,
    /// Of each step.
    pub speeds: Vec<f64>,
    pub reach: Reach,
    /// To the metre; see [`Viewpoint::pixels`].
    pub pixels: f64,
}

/// How much something moves in the whole run.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// The longest side of the box round it.
    pub extent: f64,
    /// The speed at or below which it counts as still.
    pub still: f64,
}

impl Reach {
    /// `noise` is the largest movement that is only rounding.
    pub fn of(times: &[f64], points: &[DVec3], noise: f64) -> Self {
        let extent = Bounds::of(points.iter().copied()).size();
        Self::new(extent, speeds(times, points).into_iter().fold(0.0, f64::max), noise)
    }

    pub fn new(extent: f64, fastest: f64, noise: f64) -> Self {
        let still = (STILL_BY_EXTENT * extent).min(STILL_BY_SPEED * fastest).max(10.0 * noise);
        Self { extent, still: if extent > noise { still } else { f64::INFINITY } }
    }
}

pub fn speeds(times: &[f64], points: &[DVec3]) -> Vec<f64> {
    let steps = times.windows(2).zip(points.windows(2));
    steps.map(|(time, point)| point[0].distance(point[1]) / (time[1] - time[0])).collect()
}

/// In degrees.
pub fn angle(a: DVec3, b: DVec3) -> f64 {
    radians_between(a, b).to_degrees()
}

impl Tracking<'_> {
    pub fn point(&self, run: &Recording, bone: usize) -> Result<Point, Refusal> {
        let rig = &run.rig;
        let child = || rig.bones.iter().find(|child| child.parent == Some(bone)).map(|child| child.rest.at);
        let own = match self.place {
            None if self.bones.is_none() => rig.bones[bone].tip.unwrap_or_default(),
            None | Some(Place::Head) => DVec3::ZERO,
            Some(Place::Offset(offset)) => offset * crate::trace::shell::reach(1.0, &rig.rest_world()[bone]),
            Some(Place::Tip) => rig.bones[bone].tip.or_else(child).ok_or_else(|| {
                Refusal::no_evidence(format!("`{}` has no tip and no child; give an offset", run.trace.bones[bone]))
            })?,
        };
        Ok(Point { bone, own })
    }

    /// Those of the chosen points that move, of at least `least` steps each. Never empty.
    pub fn paths(&self, evidence: &Evidence, least: usize) -> Result<Vec<Path>, Refusal> {
        let run = evidence.run;
        let bones = if self.bones.is_some() { run.bones(self.bones)? } else { anatomy::followed(run)? };
        let stretches = evidence.unbroken();
        let mut paths = Vec::new();
        for bone in bones {
            paths.extend(self.paths_of(run, bone, &stretches)?);
        }
        paths.retain(|path| path.speeds.len() >= least);
        if paths.is_empty() {
            return Err(Refusal::no_evidence(format!("this needs {} frames in a row", least + 1)));
        }
        paths.retain(|path| !path.moves().is_empty());
        match (paths.is_empty(), self.bones) {
            (false, _) => Ok(paths),
            (true, Some(_)) => Err(Refusal::no_evidence("none of these bones moves; if one only turns, give `point`")),
            (true, None) => Err(Refusal::no_evidence("no hand, head or end of the rig moves; choose `bones`")),
        }
    }

    pub fn paths_of(&self, run: &Recording, bone: usize, stretches: &[Range<usize>]) -> Result<Vec<Path>, Refusal> {
        let (point, times) = (self.point(run, bone)?, run.trace.times());
        let viewpoint = Viewpoint::new(run, self.space, point, stretches.first().map_or(0, |first| first.start))?;
        let mut reach = Reach::of(times, &viewpoint.whole_run(&[])?, run.least_motion()?);
        reach.still = self.still.unwrap_or(reach.still);
        let path = |stretch: &Range<usize>| {
            let seen = stretch.clone().map(|sample| viewpoint.at(sample)).collect::<Result<Vec<_>, _>>()?;
            let world: Vec<_> = stretch.clone().map(|sample| point.at(run, sample)).collect();
            let own = &times[stretch.clone()];
            let rate = self.rate.unwrap_or_else(|| run.working_rate());
            let times = frame_times(own, rate);
            let points: Vec<_> = times.iter().map(|&time| through_corners(own, &seen, time, rate)).collect();
            let heights = times.iter().map(|&time| through_corners(own, &world, time, rate).y).collect();
            let speeds = speeds(&times, &points);
            Ok(Path { bone, own: point.own, times, points, heights, speeds, reach, pixels: viewpoint.pixels })
        };
        stretches.iter().map(path).collect()
    }
}

/// The frames of this rate that the samples span; or the samples, if they are no finer.
pub fn frame_times(samples: &[f64], rate: f64) -> Vec<f64> {
    let (first, last) = ((samples[0] * rate - 1e-6).ceil(), (samples[samples.len() - 1] * rate + 1e-6).floor());
    match last - first + 1.0 {
        count if count < samples.len() as f64 => (0..count as usize).map(|k| (first + k as f64) / rate).collect(),
        _ => samples.to_vec(),
    }
}

/// The value at any time, on the line between the samples round it.
pub fn between<T>(times: &[f64], values: &[T], time: f64) -> T
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f64, Output = T>,
{
    match times.partition_point(|&known| known <= time) {
        0 => values[0],
        next if next == times.len() => values[next - 1],
        next => {
            let share = (time - times[next - 1]) / (times[next] - times[next - 1]);
            values[next - 1] + (values[next] - values[next - 1]) * share
        }
    }
}

/// As `between`, unless the path runs straight into this instant and straight out of it. That is a
/// baked frame which fell between two samples, and the line between them would cut its corner.
pub fn through_corners(times: &[f64], points: &[DVec3], time: f64, rate: f64) -> DVec3 {
    let (next, chord) = (times.partition_point(|&known| known <= time), between(times, points, time));
    if next < 2 || next + 2 > times.len() || (times[next] - times[next - 1]) * rate > 1.0 {
        return chord;
    }
    let velocity =
        |step: usize| Some((*points.get(step.checked_add(1)?)? - points[step]) / (times[step + 1] - times[step]));
    let [entry, exit] = [next - 2, next].map(|step| velocity(step).unwrap_or_default());
    let is_straight =
        |outer: usize, own: DVec3| velocity(outer).is_none_or(|outer| outer.distance(own) < 0.2 * entry.distance(exit));
    let [early, late] =
        [(next - 1, entry), (next, exit)].map(|(sample, velocity)| points[sample] + velocity * (time - times[sample]));
    let corner = early.midpoint(late);
    let is_corner = is_straight(next.wrapping_sub(3), entry) && is_straight(next + 1, exit);
    if is_corner && early.distance(late) < corner.distance(chord) { corner } else { chord }
}

impl Path {
    /// The least speed at which a flaw in the path shows.
    pub fn visible_speed(&self, run: &Recording) -> Result<f64, Refusal> {
        Ok((VISIBLE_SPEED * run.size()?).max(5.0 * self.reach.still))
    }

    pub fn step(&self, step: usize) -> DVec3 {
        self.points[step + 1] - self.points[step]
    }

    pub fn is_moving(&self, step: usize) -> bool {
        self.speeds[step] > self.reach.still
    }

    /// As runs of steps.
    pub fn moves(&self) -> Vec<Range<usize>> {
        runs(0..self.speeds.len(), |step| self.is_moving(step))
    }

    /// The top speed of the steps within so many of one.
    pub fn fastest_near(&self, step: usize, within: usize) -> f64 {
        let near = step.saturating_sub(within)..(step + within + 1).min(self.speeds.len());
        self.speeds[near].iter().copied().fold(0.0, f64::max)
    }
}
