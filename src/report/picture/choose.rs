//! What to show when nobody has said: which points to track, and which poses are the key ones.

use glam::DVec3;

use super::view::{Framing, Viewpoint};
use crate::probe::Largest;
use crate::report::scene::{Point, Take, spread};

const MOST_TRACKS: usize = 3;

/// Key poses are looked for among this many samples.
const CANDIDATES: usize = 400;

/// The points that move most within the body, and whose tracks lie apart in this view.
pub fn lively_points(take: &Take, viewpoint: Viewpoint) -> Vec<Point> {
    let survey = take.survey();
    let points = take.telling_points();
    let paths: Vec<Vec<_>> =
        points.iter().map(|&point| survey.iter().map(|&at| take.at(at, point)).collect()).collect();
    let middle = |at: usize| paths.iter().map(|path| path[at]).sum::<DVec3>() / paths.len() as f64;
    let middles: Vec<_> = (0..survey.len()).map(middle).collect();
    let travel = |path: &Vec<DVec3>| {
        let step = |at: usize| path[at] - path[at - 1];
        (1..path.len())
            .map(|at| {
                step(at).length().min((step(at) - middles[at] + middles[at - 1]).length()) + 0.01 * step(at).length()
            })
            .sum()
    };
    let mut ranked: Vec<(f64, usize)> =
        paths.iter().map(travel).zip(0..).filter(|(travel, _): &(f64, _)| *travel > 0.0).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let reach = paths.iter().map(|path| path[0].distance(middles[0])).fold(0.0, f64::max);
    let shot =
        Framing::plain(if viewpoint == Viewpoint::Camera { Viewpoint::suiting(take) } else { viewpoint }).shot(take, 0);
    let home = |index: usize| shot.pixel(paths[index].iter().sum::<DVec3>() / survey.len() as f64);
    let mut chosen: Vec<usize> = Vec::new();
    for &(_, index) in ranked.iter().take_while(|(travel, _)| *travel > 0.2 * ranked[0].0) {
        let is_apart = |&other: &usize| {
            let hangs_from =
                |a: usize, b: usize| take.run.rig.lineage(points[a].bone).any(|above| above == points[b].bone);
            home(index).distance(home(other)) > 0.4 * reach && !hangs_from(index, other) && !hangs_from(other, index)
        };
        if chosen.len() < MOST_TRACKS && chosen.iter().all(is_apart) {
            chosen.push(index);
        }
    }
    chosen.into_iter().map(|index| points[index]).collect()
}

/// The ends and `wanted`; then, one by one, the pose that is farthest from a straight blend of its neighbours.
pub fn key_poses(take: &Take, wanted: Option<usize>, count: usize) -> Vec<usize> {
    let points = take.telling_points();
    let mut keys: Vec<_> = spread(&take.span, 2).into_iter().chain(wanted).collect();
    loop {
        keys.sort_unstable();
        keys.dedup();
        let stray = |sample: usize| {
            let next = keys.binary_search(&sample).err()?;
            let (from, to) = (*keys.get(next.checked_sub(1)?)?, *keys.get(next)?);
            let share = (take.time(sample) - take.time(from)) / (take.time(to) - take.time(from));
            let off =
                |&point: &Point| take.at(from, point).lerp(take.at(to, point), share).distance(take.at(sample, point));
            // Weighing by room keeps the poses from crowding, and halves the widest gap of a straight motion.
            let room = (sample - from).min(to - sample) as f64;
            Some(((points.iter().map(off).sum::<f64>() + 1e-9) * room.sqrt(), sample))
        };
        match spread(&take.span, CANDIDATES).into_iter().filter_map(stray).collect::<Largest<_>>().0 {
            Some((_, sample)) if keys.len() < count => keys.push(sample),
            _ => return keys,
        }
    }
}
