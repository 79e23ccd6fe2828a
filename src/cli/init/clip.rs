//! What kind of motion a clip is, from its name and from playing it.

use glam::{DVec3, Vec3Swizzles};

use crate::base::words::says;
use crate::probe::Recording;
use crate::probe::feet::Foot;

const GAITS: [&str; 16] = [
    "walk",
    "walking",
    "run",
    "running",
    "jog",
    "jogging",
    "sprint",
    "sneak",
    "trot",
    "canter",
    "gallop",
    "march",
    "strafe",
    "stroll",
    "limp",
    "locomotion",
];
const OTHER_CYCLES: [&str; 9] = ["idle", "loop", "looping", "cycle", "swim", "fly", "hover", "breathe", "crawl"];
const ONCE: [&str; 14] =
    ["to", "start", "stop", "end", "enter", "exit", "in", "out", "turn", "land", "slide", "death", "hit", "roll"];

/// Shares of the rig's size. A loop's ends meet within `CLOSED`, and nobody sees a jump under `SEEN`.
pub const CLOSED: f64 = 0.001;
const SEEN: f64 = 0.005;
const FROZEN: f64 = 1e-5;
const STRIDE: f64 = 0.05;
const JOURNEY: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Cycle {
    /// Its ends meet, or it is named as a loop and they miss by about a frame, as some tools export one.
    Likely,
    /// It is named as a loop, and its ends miss by more than any frame would explain.
    Broken,
}

pub struct Clip {
    pub name: String,
    pub moves: bool,
    pub cycle: Option<Cycle>,
    pub is_gait: bool,
    /// It never freezes, and if it is a capture never stands, so no slide is a pause or a real shuffle.
    pub keeps_going: bool,
    /// The bone that carries the rig over the ground, unless the clip plays in place.
    pub traveller: Option<String>,
    /// Frame 0 is a pose for calibration, and no part of the take.
    pub starts_apart: bool,
}

pub struct Study<'a> {
    /// From the clip's start to its exact end.
    pub run: &'a Recording,
    pub size: f64,
    pub feet: &'a [Foot],
    /// The bones that show.
    pub seen: &'a [usize],
    pub is_capture: bool,
}

impl Study<'_> {
    /// `title` is what the clip goes by, which for a file's only clip includes the file's name.
    pub fn clip(&self, name: &str, title: &str) -> Clip {
        let last = self.last();
        let starts_apart = self.is_capture && last > 2 && self.step(0) > (5.0 * self.step(1)).max(STRIDE * self.size);
        let first = usize::from(starts_apart);
        let traveller = self.traveller(first);
        let title = title.replace("InPlace", "").replace("In Place", "").replace("in_place", "");
        let repeats = !says(&title, &ONCE);
        let named_gait = says(&title, &GAITS) && !says(&title, &["jump"]);
        let alone = self.run.rig.clips.len() == 1;
        // The first two feet of a quadruped may move together, as in a gallop.
        let steps = self.alternates(first);
        let is_gait = repeats && (steps && (named_gait || alone) || named_gait && self.feet.len() > 2);
        let moves = (0..last).any(|sample| self.step(sample) > 0.0);
        let named_cycle = repeats && (named_gait || says(&title, &OTHER_CYCLES));
        Clip {
            name: name.to_owned(),
            moves,
            cycle: self.cycle(traveller, named_cycle, is_gait).filter(|_| moves),
            is_gait,
            keeps_going: (first..last).all(|sample| self.step(sample) > FROZEN * self.size)
                && !(self.is_capture && traveller.is_none_or(|bone| self.halts(bone, first))),
            traveller: traveller.map(|bone| self.run.trace.bones[bone].clone()),
            starts_apart,
        }
    }

    fn last(&self) -> usize {
        self.run.trace.times().len() - 1
    }

    fn moved(&self, bone: usize, from: usize, to: usize) -> DVec3 {
        self.run.trace.position(to, bone) - self.run.trace.position(from, bone)
    }

    /// The furthest that a bone's origin, or a point near it, goes between two samples, less `travel`.
    fn apart(&self, from: usize, to: usize, travel: DVec3) -> f64 {
        let of_bone = |&bone: &usize| {
            let [a, b] = [from, to].map(|sample| self.run.trace.pose(sample)[bone].matrix3);
            let turn = (0..3).map(|axis| a.col(axis).normalize_or_zero().distance(b.col(axis).normalize_or_zero()));
            (self.moved(bone, from, to) - travel).length().max(turn.fold(0.0, f64::max) * 0.02 * self.size)
        };
        self.seen.iter().map(of_bone).fold(0.0, f64::max)
    }

    fn step(&self, from: usize) -> f64 {
        self.apart(from, from + 1, DVec3::ZERO)
    }

    /// The highest bone that ends far from where it starts, and takes most of the rig along.
    fn traveller(&self, first: usize) -> Option<usize> {
        let rig = &self.run.rig;
        let travels = |&bone: &usize| self.moved(bone, first, self.last()).xz().length() > JOURNEY * self.size;
        let highest = |bone: &usize| rig.lineage(*bone).filter(travels).last() == Some(*bone);
        let mut carried = vec![0; rig.bones.len()];
        for above in (0..rig.bones.len()).flat_map(|bone| rig.lineage(bone)) {
            carried[above] += 1;
        }
        (0..rig.bones.len()).filter(|&bone| 2 * carried[bone] > self.seen.len()).find(highest)
    }

    /// Whether the bone is all but still for half a second.
    fn halts(&self, bone: usize, first: usize) -> bool {
        let span = self.run.trace.times().partition_point(|&time| time < 0.5);
        (first + span..=self.last()).any(|to| self.moved(bone, to - span, to).xz().length() < STRIDE * self.size)
    }

    /// Whether each of the first two feet gets well ahead of its usual place beside the other.
    fn alternates(&self, first: usize) -> bool {
        let [one, other, ..] = self.feet else { return false };
        let gap = |sample| (self.run.trace.position(sample, one[0]) - self.run.trace.position(sample, other[0])).xz();
        let along = |axis: usize| {
            let gaps: Vec<_> = (first..=self.last()).map(|sample| gap(sample)[axis]).collect();
            let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
            [1.0, -1.0].iter().all(|way| gaps.iter().any(|gap| way * (gap - mean) > STRIDE * self.size))
        };
        along(0) || along(1)
    }

    fn cycle(&self, traveller: Option<usize>, is_named: bool, is_gait: bool) -> Option<Cycle> {
        let last = self.last();
        let between = |from, to| self.apart(from, to, traveller.map_or(DVec3::ZERO, |bone| self.moved(bone, from, to)));
        let gap = between(0, last);
        let fastest = (0..last).map(|sample| between(sample, sample + 1)).fold(0.0, f64::max);
        let widest = (0..last).map(|sample| between(0, sample)).fold(0.0, f64::max);
        if gap <= CLOSED * self.size {
            // An action that leaves a pose and comes back to it is at rest at both ends.
            let runs_through = last > 2 && between(0, 1).min(between(last - 1, last)) > 0.5 * fastest;
            return (is_named || is_gait || runs_through).then_some(Cycle::Likely);
        }
        let is_broken = gap > (1.5 * fastest).max(SEEN * self.size);
        (is_named && !self.is_capture && gap < 0.5 * widest).then_some(if is_broken {
            Cycle::Broken
        } else {
            Cycle::Likely
        })
    }
}
