//! Where in its clip a run is.

use super::clock::stored_time_error;
use crate::base::mistake::Mistake;
use crate::base::text::suggestion;
use crate::base::yaml::deserialize_from_node;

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
        _ => Err::<_, Mistake>(
            node.expected("`true`, a count or `pingpong`").help(suggestion(other, ["true", "false", "pingpong"]))
        ),
    },
});

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub clip: usize,
    pub length: f64,
    /// A negative speed plays from the end.
    pub speed: f64,
    pub looping: Looping,
    /// Whether a frame on the seam shows the end of one loop, and not the start of the next.
    pub unwrapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipTime {
    pub clip: usize,
    /// Seconds into the clip.
    pub time: f64,
    /// Whole loops passed; negative when playing backwards.
    pub loops: f64,
}

impl Playback {
    /// How long a run lasts unless it says.
    pub fn duration(&self) -> f64 {
        let passes = match self.looping {
            Looping::Times(count) => count.into(),
            Looping::Forever => 1.0,
            Looping::PingPong => 2.0,
        };
        if self.speed == 0.0 { 0.0 } else { self.length * passes / self.speed.abs() }
    }

    pub fn at(&self, seconds: f64) -> ClipTime {
        let played = seconds * self.speed.abs();
        let last_pass = if let Looping::Times(count) = self.looping { f64::from(count - 1) } else { f64::INFINITY };
        // A frame meant to fall on the seam wraps, whichever way the clip's length was rounded.
        let nudge = if self.unwrapped { -stored_time_error(played) } else { stored_time_error(played) };
        let passes = if self.length > 0.0 { (played + nudge).max(0.0) / self.length } else { 0.0 };
        let pass = passes.floor().min(last_pass);
        let into_pass = (played - pass * self.length).clamp(0.0, self.length);
        let returning = self.looping == Looping::PingPong && pass % 2.0 == 1.0;
        ClipTime {
            clip: self.clip,
            time: if returning == (self.speed < 0.0) { into_pass } else { self.length - into_pass },
            loops: if self.looping == Looping::PingPong { 0.0 } else { pass * self.speed.signum() },
        }
    }
}
