//! Where in its clip a run is.

use glam::DVec3;

use super::clock::stored_time_error;
use super::{SAME_INSTANT, Timeline};
use crate::base::schema::written_as;
use crate::base::text::suggestion;
use crate::base::yaml::deserialize_from_node;
use crate::pose::ClipTime;
use crate::rig::Rig;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looping {
    /// Then holds the end.
    Times(u32),
    Forever,
    PingPong,
}

deserialize_from_node!(Looping, |node| match node.text()?.to_lowercase().as_str() {
    "true" => Ok(Looping::Forever),
    "false" => Ok(Looping::Times(1)),
    "pingpong" => Ok(Looping::PingPong),
    other => match other.parse() {
        Ok(count @ 1..) => Ok(Looping::Times(count)),
        _ => Err(node.expected("`true`, a count or `pingpong`").help(suggestion(other, ["true", "false", "pingpong"]))),
    },
});
written_as!(Looping: "pingpong", bool, u32);

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub clip: usize,
    pub length: f64,
    /// A negative speed plays from the end.
    pub speed: f64,
    pub looping: Looping,
    /// Whether a frame on the seam shows the end of one loop, and not the start of the next.
    pub unwrapped: bool,
    /// Whether it wraps at the clip's stored length to the bit, as a Spine runtime does.
    pub wraps_exactly: bool,
    /// The first and last times in the clip at which anything changes.
    pub changes: Option<(f64, f64)>,
    /// When it starts, in motion time, and how long it takes to replace what played before.
    pub start: f64,
    pub mix: f64,
    /// How far the root-motion bone moves in one loop, and how far earlier clips took it.
    pub travel: DVec3,
    pub carried: DVec3,
    /// How much faster the clip before travels. Through the mix it is speeds that blend, not places.
    pub overtaken: DVec3,
}

impl Playback {
    pub fn new(rig: &Rig, clip: usize, speed: Option<f64>, looping: Option<Looping>) -> Self {
        let (speed, looping) = (speed.unwrap_or(1.0), looping.unwrap_or(Looping::Times(1)));
        let length = rig.clips[clip].length;
        Self {
            clip,
            length,
            speed,
            looping,
            unwrapped: false,
            wraps_exactly: rig.wraps_time_exactly(),
            changes: rig.clips[clip].activity(),
            start: 0.0,
            mix: 0.0,
            travel: DVec3::ZERO,
            carried: DVec3::ZERO,
            overtaken: DVec3::ZERO,
        }
    }

    /// Makes `bone`'s travel add up, from where the `previous` playback has taken it.
    pub fn with_root_motion(mut self, rig: &Rig, bone: usize, previous: Option<&Self>) -> Self {
        let position = |clip: usize, time: f64| {
            let mut pose = rig.rest_pose();
            rig.clips[clip].apply(time, &mut pose);
            pose.locals[bone].at
        };
        // Only progress along a clip's line of travel counts; its bob and sway are left behind.
        let progress = |playback: &Self, at: ClipTime| {
            let within_loop = position(playback.clip, at.time) - position(playback.clip, 0.0);
            let line = playback.travel.normalize_or_zero();
            at.offset + line * within_loop.dot(line)
        };
        self.travel = position(self.clip, self.length) - position(self.clip, 0.0);
        if let Some(previous) = previous {
            self.carried = progress(previous, previous.at(self.start)) - progress(&self, self.at(self.start));
            self.overtaken = previous.mean_velocity(self.start) - self.mean_velocity(self.start);
        }
        self
    }

    fn mean_velocity(&self, motion_time: f64) -> DVec3 {
        let travels = self.looping == Looping::Forever
            || self.looping != Looping::PingPong && motion_time < self.start + self.duration();
        if travels && self.length > 0.0 { self.travel * self.speed / self.length } else { DVec3::ZERO }
    }

    /// The motion times between which it changes the pose.
    pub fn activity(&self) -> Option<(f64, f64)> {
        let switch = (self.start > 0.0).then_some((0.0, self.mix));
        let own = self.changes.filter(|_| self.speed != 0.0).map(|(first, last)| {
            let (lead_in, lead_out) =
                if self.speed > 0.0 { (first, self.length - last) } else { (self.length - last, first) };
            let end = if matches!(self.looping, Looping::Times(_)) {
                self.duration() - lead_out / self.speed.abs()
            } else {
                f64::INFINITY
            };
            (lead_in / self.speed.abs(), end)
        });
        let (from, to) = own.into_iter().chain(switch).reduce(|all, (from, to)| (all.0.min(from), all.1.max(to)))?;
        Some((self.start + from, self.start + to))
    }

    /// How long a run lasts unless it says.
    pub fn duration(&self) -> f64 {
        let passes = match self.looping {
            Looping::Times(count) => count.into(),
            Looping::Forever => 1.0,
            Looping::PingPong => 2.0,
        };
        if self.speed == 0.0 { 0.0 } else { self.length * passes / self.speed.abs() }
    }

    pub fn at(&self, motion_time: f64) -> ClipTime {
        let seconds = (motion_time - self.start).max(0.0);
        let played = seconds * self.speed.abs();
        let last_pass = if let Looping::Times(count) = self.looping { f64::from(count - 1) } else { f64::INFINITY };
        // A frame meant to fall on the seam wraps, whichever way the clip's length was rounded.
        let nudge = if self.unwrapped { -stored_time_error(played) } else { stored_time_error(played) };
        let passes = match self.length > 0.0 {
            true if self.wraps_exactly && !self.unwrapped => ((played - played % self.length) / self.length).round(),
            true => (played + nudge).max(0.0) / self.length,
            false => 0.0,
        };
        let pass = passes.floor().min(last_pass);
        let into_pass = (played - pass * self.length).clamp(0.0, self.length);
        let returning = self.looping == Looping::PingPong && pass % 2.0 == 1.0;
        ClipTime {
            clip: self.clip,
            time: if returning == (self.speed < 0.0) { into_pass } else { self.length - into_pass },
            weight: if seconds < self.mix { seconds / self.mix } else { 1.0 },
            offset: self.carried
                + self.overtaken * seconds.min(self.mix) / 2.0
                + self.travel * if self.looping == Looping::PingPong { 0.0 } else { pass * self.speed.signum() },
        }
    }
}

impl Timeline {
    /// How many playings of a clip have begun by `time`. A step's clips are the last of those, so this
    /// tells a clip that plays on from one that has been started again.
    pub fn playbacks_begun(&self, time: f64) -> usize {
        let motion_time = self.motion_time(time);
        self.playbacks.partition_point(|playback| playback.start <= motion_time + SAME_INSTANT)
    }
}
