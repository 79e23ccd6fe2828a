//! How long each frame lasts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Clock;
use crate::base::quantity::{NonNegative, Ratio, Seconds};
use crate::base::schema::written_as;
use crate::base::yaml::deserialize_from_node;

#[derive(Clone, Debug, Default)]
pub enum Pace {
    #[default]
    Steady,
    /// Each frame is longer or shorter by up to this share.
    Jitter { share: f64, seed: u64 },
    /// Seconds for each frame, repeated. They add up to more than zero.
    Listed(Vec<f64>),
}

#[derive(Deserialize, JsonSchema)]
struct Jitter {
    /// How far the length of each frame may vary at random.
    jitter: NonNegative<Ratio>,
    /// The seed of that variation. The default is 0.
    #[serde(default)]
    seed: u64,
}

deserialize_from_node!(Pace, |node| {
    if node.as_text() == Some("steady") {
        return Ok(Pace::Steady);
    }
    if node.is_map() {
        let Jitter { jitter, seed } = node.parse()?;
        return if jitter.0.0 < 1.0 {
            Ok(Pace::Jitter { share: jitter.into(), seed })
        } else {
            Err(node.mistake("`jitter` must be under 100%"))
        };
    }
    node.as_list().ok_or_else(|| node.expected("`steady`, `{jitter, seed}` or a list of frame times"))?;
    let lengths: Vec<f64> = node.parse::<Vec<NonNegative<Seconds>>>()?.into_iter().map(f64::from).collect();
    if lengths.iter().sum::<f64>() > 0.0 {
        Ok(Pace::Listed(lengths))
    } else {
        Err(node.mistake("these frames take no time at all"))
    }
});
written_as!(Pace: "steady", Jitter, Vec<Seconds>);

impl Pace {
    /// No fewer frames than fit in `duration`.
    pub fn most_frames(&self, clock: Clock, duration: f64) -> u64 {
        match self {
            Self::Steady => clock.last_frame_within(duration),
            Self::Jitter { share, .. } => (clock.frames_in(duration) / (1.0 - share)).ceil() as u64,
            Self::Listed(lengths) => {
                ((duration / lengths.iter().sum::<f64>() + 1.0).floor() * lengths.len() as f64) as u64
            }
        }
    }

    /// No less time than `frames` take.
    pub fn most_seconds(&self, clock: Clock, frames: u64) -> f64 {
        match self {
            Self::Steady => clock.time_of(frames as f64),
            Self::Jitter { share, .. } => clock.time_of(frames as f64) * (1.0 + share),
            Self::Listed(lengths) => {
                let (rounds, rest) = (frames / lengths.len() as u64, frames % lengths.len() as u64);
                rounds as f64 * lengths.iter().sum::<f64>() + lengths[..rest as usize].iter().sum::<f64>()
            }
        }
    }
}
