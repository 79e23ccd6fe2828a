//! A ball that drops, bounces along X under one gravity, and rolls to a stop. Times here are in frames.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Recipe, track};
use crate::base::maths;
use crate::base::maths::GRAVITY;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Hertz, Metres, NonNegative, Positive, Ratio, Time};
use crate::base::schema::written_as;
use crate::base::yaml::deserialize_from_node;

/// Far more than any shot has. These two bound the keys that a few lines of YAML can ask for.
const MOST_CONTACTS: u32 = 100;
const MOST_FRAMES: f64 = 1e5;

/// How many seconds the ball rolls for, when nothing sets the shot's length.
const ROLL: f64 = 0.25;
/// The shortest flight in which the ball stretches, in seconds.
const STRETCHING_FLIGHT: f64 = 0.2;

/// From 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Weight(f64);

deserialize_from_node!(Weight, |node| match node.as_text() {
    Some("light") => Ok(Weight(0.15)),
    Some("heavy") => Ok(Weight(0.85)),
    _ => match node.parse() {
        Ok(Ratio(weight @ 0.0..=1.0)) => Ok(Weight(weight)),
        _ => Err::<_, Mistake>(node.expected("`light`, `heavy`, or a number from 0 to 1")),
    },
});
written_as!(Weight: "light", "heavy", Ratio);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ball {
    /// How heavy a `bouncing_ball` looks: 0 to 1, `light` or `heavy`. The default is 0.5.
    weight: Weight,
    /// The height of a `bouncing_ball`'s underside at the start. The default is 1.2 m.
    height: Positive<Metres>,
    /// The radius of a `bouncing_ball`. The default is 15 cm.
    radius: Positive<Metres>,
    /// How far a `bouncing_ball` goes along the ground. The default is 2 m.
    travel: Metres,
    /// How often a `bouncing_ball` lands. The default is 4.
    contacts: u32,
    /// Each apex of a `bouncing_ball` over the one before. By default it follows from the weight.
    rebound: Option<Positive<Ratio>>,
    /// The rate of the generated keys. The default is 24.
    fps: Positive<Hertz>,
    /// The length of a `bouncing_ball`'s clip, which gravity is then changed to fill.
    fit: Option<Time>,
    /// How many frames earlier a time the frame before a `bouncing_ball`'s contact shows. The default is 0.
    burst: NonNegative<f64>,
}

impl Default for Ball {
    fn default() -> Self {
        Self {
            weight: Weight(0.5),
            height: Positive(Metres(1.2)),
            radius: Positive(Metres(0.15)),
            travel: Metres(2.0),
            contacts: 4,
            rebound: None,
            fps: Positive(Hertz(24.0)),
            fit: None,
            burst: NonNegative(0.0),
        }
    }
}

/// The parabola that the centre follows, up to a contact.
struct Flight {
    frames: f64,
    /// The centre's height at each end.
    heights: [f64; 2],
    /// Along X, over that of the first flight.
    speed: f64,
    /// Of the landing, over that of the first.
    impact: f64,
}

#[derive(Default)]
struct Keys {
    x: Vec<(f64, Value)>,
    y: Vec<(f64, Value)>,
    roll: Vec<(f64, Value)>,
    scale: Vec<(f64, f64)>,
    tilt: Vec<(f64, String)>,
}

/// A key whose handles, a third of a frame long, make the curve an exact parabola.
fn sloped(value: f64, [arriving, leaving]: [f64; 2], unit: &str) -> Value {
    let amount = |number: f64| format!("{number}{unit}");
    json!({ "value": amount(value), "left": ["-1/3f", amount(-arriving / 3.0)], "right": ["1/3f", amount(leaving / 3.0)] })
}

impl Ball {
    fn by_weight(&self, light: f64, heavy: f64) -> f64 {
        light + (heavy - light) * self.weight.0
    }

    /// The share of its speed along the ground that a contact leaves it.
    fn speed_kept(&self) -> f64 {
        self.by_weight(0.9, 0.7)
    }

    fn squash(&self, impact: f64) -> f64 {
        1.0 - self.by_weight(0.35, 0.08) * impact
    }

    /// In radii, the most that a squashed ball's side can dip as it starts to tilt.
    fn bulge(&self, tilt: f64) -> f64 {
        let flattest = self.squash(1.0);
        tilt * tilt * (flattest.recip() - flattest * flattest) / (2.0 * flattest)
    }

    /// How far the centre falls at first: to the floor, and on into the squash.
    fn drop(&self) -> f64 {
        f64::from(self.height) + f64::from(self.radius) * (1.0 - self.squash(1.0))
    }

    /// Gravity, and the flights under it, if the first takes `first` frames.
    fn flights(&self, first: f64) -> (f64, Vec<Flight>) {
        let (height, radius) = (f64::from(self.height), f64::from(self.radius));
        let gravity = 2.0 * self.drop() / (first * first);
        let rebound = self.rebound.map_or(self.by_weight(0.7, 0.35), f64::from);
        let mut takeoff = radius + height;
        let flight = |number: u32| {
            let kept = maths::pow(rebound, number.into());
            let heights = [takeoff, radius * self.squash(kept.sqrt())];
            takeoff = heights[1];
            let fall = |end: f64| (2.0 * (radius + height * kept - end) / gravity).sqrt();
            let frames = if number == 0 { first } else { heights.map(fall).iter().sum::<f64>().round().max(2.0) };
            Flight { frames, heights, speed: maths::pow(self.speed_kept(), number.into()), impact: kept.sqrt() }
        };
        (gravity, (0..self.contacts).map(flight).collect())
    }

    /// The frames of the first flight and of the whole shot.
    fn timing(&self) -> Result<(f64, f64), BallError> {
        let fps = f64::from(self.fps);
        let airborne = |first: f64| self.flights(first).1.iter().map(|flight| flight.frames).sum::<f64>();
        let real = ((2.0 * self.drop() / GRAVITY).sqrt() * fps).round().max(2.0);
        let length = self.fit.map_or(airborne(real) + (ROLL * fps).round().max(2.0) + 1.0, |fit| {
            (fit.frames + fit.seconds * fps).round()
        });
        if length.is_nan() || length > MOST_FRAMES {
            return Err(BallError::TooLong);
        }
        if self.fit.is_none() {
            return Ok((real, length));
        }
        // Two frames are left to roll in, and one to rest.
        let fitting = (2..length as u32).map(f64::from).take_while(|&first| airborne(first) + 3.0 <= length).last();
        Ok((fitting.ok_or(BallError::DoesNotFit)?, length))
    }

    fn key_place(&self, keys: &mut Keys, frame: f64, x: f64, speeds: [f64; 2]) {
        let degrees = |distance: f64| (-distance / f64::from(self.radius)).to_degrees();
        keys.x.push((frame, sloped(x, speeds, "")));
        keys.roll.push((frame, sloped(degrees(x), speeds.map(degrees), "deg")));
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BallError {
    #[error("`contacts` must be from 1 to {MOST_CONTACTS}")]
    Contacts,
    #[error("`rebound` cannot be above 1, and `burst` must be less than 1")]
    GainsEnergy,
    #[error("this ball would bounce for more than {MOST_FRAMES} frames")]
    TooLong,
    #[error("`fit` is too short for so many contacts")]
    DoesNotFit,
}

impl Recipe for Ball {
    type Error = BallError;

    fn rig(&self) -> Result<Value, BallError> {
        if !(1..=MOST_CONTACTS).contains(&self.contacts) {
            return Err(BallError::Contacts);
        }
        if self.rebound.is_some_and(|rebound| f64::from(rebound) > 1.0) || self.burst.0 >= 1.0 {
            return Err(BallError::GainsEnergy);
        }
        let (radius, fps) = (f64::from(self.radius), f64::from(self.fps));
        let (first, length) = self.timing()?;
        let (gravity, flights) = self.flights(first);
        let last = &flights[flights.len() - 1];
        let rolling = length - 1.0 - flights.iter().map(|flight| flight.frames).sum::<f64>();
        let roll_speed = last.speed * self.speed_kept();
        let unit_travel =
            flights.iter().map(|flight| flight.frames * flight.speed).sum::<f64>() + roll_speed * rolling / 2.0;
        let pace = self.travel.0 / unit_travel;

        let mut keys = Keys::default();
        // Where the last flight ended: its frame, X, speeds along X and Y, and impact.
        let (mut start, mut x, mut arrival, mut impact) = (0.0, 0.0, [pace, 0.0], 0.0);
        for flight in &flights {
            let Flight { frames, heights: [takeoff, landing], .. } = *flight;
            let (speed, launch) = (pace * flight.speed, (landing - takeoff) / frames + gravity * frames / 2.0);
            for step in (0..frames as u32).map(f64::from) {
                let is_last = step == frames - 1.0;
                let shown = if is_last && frames > 2.0 { step - self.burst.0 } else { step };
                let (y, rise) = (takeoff + (launch - gravity * shown / 2.0) * shown, launch - gravity * shown);
                let arriving = if step == 0.0 { arrival } else { [speed, rise] };
                self.key_place(&mut keys, start + step, x + speed * shown, [arriving[0], speed]);
                keys.y.push((start + step, sloped(y, [arriving[1], rise], "")));
                let beside = if is_last { flight.impact } else { f64::from(step == 1.0) * impact };
                let (stretch, tilt) =
                    (1.0 + self.by_weight(0.25, 0.04) * beside, maths::atan2(-speed * rise.signum(), rise.abs()));
                let stretches =
                    beside > 0.0 && frames >= STRETCHING_FLIGHT * fps && y / radius >= stretch + self.bulge(tilt);
                // It is never taller than there is room for, which at a contact is the squash.
                let (scale, tilt) = if stretches { (stretch, tilt) } else { ((y / radius).min(1.0), 0.0) };
                keys.scale.push((start + step, scale));
                keys.tilt.push((start + step, format!("{tilt}rad")));
            }
            (start, x, impact) = (start + frames, x + speed * frames, flight.impact);
            arrival = [speed, launch - gravity * frames];
        }
        let roll_speed = pace * roll_speed;
        for step in (0..=rolling as u32).map(f64::from) {
            let speed = roll_speed * (1.0 - step / rolling);
            let arriving = if step == 0.0 { arrival[0] } else { speed };
            self.key_place(&mut keys, start + step, x + (roll_speed + speed) / 2.0 * step, [arriving, speed]);
        }
        // It regains its shape on the floor, so its centre rises as its scale does.
        let mut settling = sloped(last.heights[1], [arrival[1], 0.0], "");
        settling["interpolation"] = "linear".into();
        keys.y.extend([(start, settling), (start + 1.0, radius.into())]);
        keys.scale.extend([(start, last.heights[1] / radius), (start + 1.0, 1.0)]);
        keys.tilt.push((start, "0".to_owned()));

        // `aim` carries the squash on its own axis and `ball` turns back, so that no bone has shear of its own.
        let tilt = track(keys.tilt);
        Ok(json!({
            "bones": {
                "aim": { "at": [0, radius + f64::from(self.height), 0] },
                "ball": { "parent": "aim", "mesh": { "sphere": radius } },
            },
            "clips": { "bounce": {
                "fps": fps,
                "length": format!("{length}f"),
                "aim.at.x": track(keys.x),
                "aim.at.y": track(keys.y),
                "aim.turn.z": tilt,
                "ball.turn.z": track(keys.roll),
                "layers": [{ "weight": -1, "ball.turn.z": tilt }],
                "squash": { "aim": { "by": track(keys.scale), "tilt": tilt } },
            } },
        }))
    }
}
