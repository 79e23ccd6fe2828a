//! Finds when a point of a foot is in contact with the ground.
//!
//! Height decides, never horizontal speed, or a sliding foot would excuse itself. But a foot is
//! also low as it lands and lifts, while it moves at the speed of its swing. So each low stretch is
//! trimmed, at both ends, of the steps in which the foot is still falling or already rising.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use crate::probe::spans::runs;
use crate::schedule::SAME_INSTANT;

/// The least time, in seconds, that a step spends in the air. Shorter humps are noise.
const STEP_SECONDS: f64 = 0.1;

/// A rest shorter than this, above the floor and on a foot with far longer ones, is the toe
/// skimming the ground in mid-swing.
const SKIM_SECONDS: f64 = 0.12;

/// A rise steeper than this is no drag, however little of it the run shows.
const LEAST_SLOPE: f64 = 0.05;

pub struct Path<'a> {
    pub times: &'a [f64],
    pub points: &'a [DVec3],
    /// The point's height when it stands on the ground.
    pub floor: f64,
    /// How far above `floor` it still counts as low.
    pub band: f64,
    /// A foot that lifts less than this is dragged, not swung.
    pub least_lift: f64,
}

impl Path<'_> {
    /// The stretches in which the point rests level on the ground.
    pub fn rests(&self) -> Vec<Range<usize>> {
        let mut waiting = self.stretches(0..self.times.len(), |height| (height - self.floor).abs() <= self.band);
        let mut rests = Vec::new();
        while let Some(low) = waiting.pop() {
            let level = self.trim(low);
            match self.low_step(level.clone()) {
                Some(step) => waiting.extend([level.start..step.start, step.end..level.end]),
                None if level.len() >= 2 => rests.push(level),
                None => {}
            }
        }
        rests.sort_by_key(|rest| rest.start);
        let skim = (rests.iter().map(|rest| self.seconds(rest)).fold(0.0, f64::max) / 3.0).min(SKIM_SECONDS);
        let on_floor =
            |rest: &Range<usize>| rest.clone().any(|sample| self.points[sample].y <= self.floor + self.band / 10.0);
        rests.retain(|rest| self.seconds(rest) >= skim || on_floor(rest));
        rests
    }

    /// For a point that never rests level: the bottoms of its dips.
    pub fn dips(&self) -> Vec<Range<usize>> {
        let mut dips = self.stretches(0..self.times.len(), |height| height <= self.floor + self.band / 2.0);
        dips.retain(|dip| {
            let lowest = dip.clone().min_by(|&a, &b| self.points[a].y.total_cmp(&self.points[b].y));
            dip.len() >= 2 && lowest.is_some_and(|lowest| lowest > 0 && lowest + 1 < self.times.len())
        });
        dips
    }

    fn seconds(&self, stretch: &Range<usize>) -> f64 {
        self.times[stretch.end - 1] - self.times[stretch.start]
    }

    /// From one sample towards another, whichever comes first in time.
    fn velocity(&self, from: usize, to: usize) -> DVec3 {
        (self.points[to] - self.points[from]) / (self.times[to] - self.times[from]).abs()
    }

    fn stretches(&self, within: Range<usize>, wanted: impl Fn(f64) -> bool) -> Vec<Range<usize>> {
        runs(within, |sample| wanted(self.points[sample].y))
    }

    /// The upper part of a shuffling step, which never leaves the band, between two rests.
    fn low_step(&self, level: Range<usize>) -> Option<Range<usize>> {
        let ends = self.points[level.clone().next()?].y.max(self.points[level.end - 1].y);
        let humps = self.stretches(level, |height| height > ends + self.band / 4.0);
        let lifts = |hump: &Range<usize>| hump.clone().any(|sample| self.points[sample].y >= ends + self.least_lift);
        humps.into_iter().find(|hump| self.seconds(hump) >= STEP_SECONDS && lifts(hump))
    }

    fn trim(&self, low: Range<usize>) -> Range<usize> {
        let start = low.start + self.airborne_steps(&low.clone().collect::<Vec<_>>());
        start..low.end - self.airborne_steps(&(start..low.end).rev().collect::<Vec<_>>())
    }

    /// The greatest vertical speed of the landing or lift that passes from `inner` up to `outer`.
    /// `None` if the foot only creeps up or down there.
    fn fastest_rise(&self, inner: usize, outer: usize) -> Option<f64> {
        let direction = outer.cast_signed() - inner.cast_signed();
        let rising_step = |from: usize| {
            let to = from.checked_add_signed(direction).filter(|&to| to.max(from) < self.times.len())?;
            (self.points[to].y > self.points[from].y).then_some((from, to))
        };
        let walk = |start, way| {
            std::iter::successors(start, move |from: &usize| from.checked_add_signed(way)).map_while(rising_step)
        };
        let steps: Vec<_> =
            walk(Some(inner), direction).chain(walk(inner.checked_add_signed(-direction), -direction)).collect();
        let whole: DVec3 = steps.iter().map(|&(from, to)| self.points[to] - self.points[from]).sum();
        let swings = whole.y >= self.least_lift || whole.y > LEAST_SLOPE * whole.xz().length();
        swings.then(|| steps.iter().map(|&(from, to)| self.velocity(from, to).y).fold(0.0, f64::max))
    }

    /// How many steps from the outer end of `inward` belong to the landing or the lift.
    fn airborne_steps(&self, inward: &[usize]) -> usize {
        let [outer, inner, ..] = *inward else { return 0 };
        // Vertical speeds: over `fast` the foot is plainly in the air, and under `noise` it is level.
        let Some(fastest) = self.fastest_rise(inner, outer) else { return 0 };
        let (fast, noise) = ((0.15 * fastest).max(0.25 * self.band), (0.002 * fastest).max(0.01 * self.band));
        let outward = |step: usize| Some(self.velocity(*inward.get(step + 1)?, inward[step]));
        let rises_over = |step: usize, speed: f64| outward(step).is_some_and(|velocity| velocity.y > speed);
        let seconds = |from: usize, to: usize| (self.times[inward[to]] - self.times[inward[from]]).abs();
        let mut plain = 0;
        let mut eased = 0;
        // The slow end of an ease is briefer than its fast part; a foot that sinks for longer is in contact.
        while rises_over(eased, noise) && seconds(plain, eased) <= seconds(0, plain) + SAME_INSTANT {
            eased += 1;
            if rises_over(eased - 1, fast) {
                plain = eased;
            }
        }
        // Interpolated joints sag a little between keys. A sag that the foot comes back up from is no ease.
        let height = |step: usize| self.points[inward[step]].y;
        let mut soon = (eased + 1..inward.len()).take_while(|&step| seconds(eased, step) <= STEP_SECONDS);
        if eased > plain && height(plain) - height(eased) < 0.01 * self.band {
            let halfway = f64::midpoint(height(plain), height(eased));
            eased = if soon.any(|step| height(step) >= halfway) { plain } else { eased };
        }
        // The step in which the foot leaves may rise by next to nothing, yet already carry it off.
        let departs = match [0, 1, 2].map(|step| outward(eased + step)) {
            [Some(outer), Some(next), Some(inner)] => {
                outer.y > 0.0 && outer.xz().distance(next.xz()) > 3.0 * next.xz().distance(inner.xz()) + 0.1 * self.band
            }
            _ => false,
        };
        eased + usize::from(departs)
    }
}
