//! A figure of boxes that walks along +Z. Its legs reach for two controls, `step.L` and `step.R`,
//! which slide back under the root as fast as the root goes forward.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Recipe, track};
use crate::base::maths;
use crate::base::quantity::{Hertz, Metres, NonNegative, Positive, Time};

/// The length of a thigh, and of a shin, in metres.
const THIGH: f64 = 0.45;
/// From the sole to the foot's bone, in metres.
const ANKLE_HEIGHT: f64 = 0.08;
/// In metres. A longer step or a higher lift would fold these legs past anything like a walk.
const LONGEST_STEP: f64 = 1.2;
const HIGHEST_LIFT: f64 = 0.4;

/// How straight a leg gets; nearer 1, its knee would pop.
const MOST_EXTENSION: f64 = 0.95;

/// The hips' height at the contact, down, passing and up poses.
const BOB: [f64; 4] = [0.0, -0.02, 0.0, 0.015];

/// The handles of the keys that a standing foot runs between.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Feet {
    Linear,
    Eased,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Walk {
    /// The length of a step of a `walk`. The default is 0.6 m.
    step: Positive<Metres>,
    /// How long a step of a `walk` takes. The default is 5/6 s.
    step_time: Option<Time>,
    /// How many steps a `walk` has. The default is 4.
    steps: u32,
    /// The height of a step of a `walk`. The default is 12 cm.
    lift: NonNegative<Metres>,
    /// The rate of the generated keys. The default is 24.
    fps: Positive<Hertz>,
    /// `eased` makes the feet of a `walk` slip. The default is `linear`.
    feet: Feet,
    /// Whether a `walk` leaves out the root's travel.
    in_place: bool,
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            step: Positive(Metres(0.6)),
            step_time: None,
            steps: 4,
            lift: NonNegative(Metres(0.12)),
            fps: Positive(Hertz(24.0)),
            feet: Feet::Linear,
            in_place: false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WalkError {
    #[error("these legs can manage a `step` of {LONGEST_STEP} m and a `lift` of {HIGHEST_LIFT} m")]
    OutOfReach,
    #[error("`step_time` and `steps` must be above zero")]
    NoSteps,
}

impl Recipe for Walk {
    type Error = WalkError;

    fn rig(&self) -> Result<Value, WalkError> {
        let (step, lift, fps) = (f64::from(self.step), f64::from(self.lift), f64::from(self.fps));
        let frames = self.step_time.map_or(fps * 20.0 / 24.0, |time| time.frames + time.seconds * fps);
        if step > LONGEST_STEP || lift > HIGHEST_LIFT {
            return Err(WalkError::OutOfReach);
        }
        if frames <= 0.0 || self.steps == 0 {
            return Err(WalkError::NoSteps);
        }
        let reach = MOST_EXTENSION * 2.0 * THIGH;
        let drop = (reach * reach - step * step / 4.0).sqrt();
        let bob = (0..=4).map(|quarter| (frames * quarter as f64 / 4.0, ANKLE_HEIGHT + drop + BOB[quarter % 4]));
        let mut bones = json!({
            "root": {},
            "hips": { "parent": "root", "at": [0, ANKLE_HEIGHT + drop, 0], "mesh": { "box": [0.32, 0.5, 0.18], "at": [0, 0.27, 0] } },
            "head": { "parent": "hips", "at": [0, 0.56, 0], "tip": [0, 0.22, 0], "mesh": { "sphere": 0.11, "at": [0, 0.11, 0] } },
        });
        let mut clip = json!({
            "fps": fps,
            "length": format!("{}f", frames * f64::from(self.steps)),
            "cycle": "repeat",
            "handles": "auto_clamped",
            "hips.at.y": track(bob),
            "offsets": { "step.R": format!("{frames}f") },
        });
        if !self.in_place {
            clip["root.at.z"] = track([(0.0, 0.0), (frames, step)]);
            clip["root.at.z"]["interpolation"] = "linear".into();
            clip["root.at.z"]["cycle"] = "repeat_offset".into();
        }
        let handles = if matches!(self.feet, Feet::Linear) { "vector" } else { "auto_clamped" };
        let stride = |[landing, leaving, passing]: [f64; 3]| {
            let in_stance = |value: f64| json!({ "value": value, "handles": handles });
            let keys = [
                (0.0, in_stance(landing)),
                (1.0, in_stance(leaving)),
                (1.5, passing.into()),
                (2.0, in_stance(landing)),
            ];
            track(keys.map(|(steps, key)| (steps * frames, key)))
        };
        let bend = maths::acos(drop / (2.0 * THIGH));
        for (side, x) in [("L", 0.1), ("R", -0.1)] {
            let [thigh, shin, foot, toe, control] =
                ["thigh", "shin", "foot", "toe", "step"].map(|name| format!("{name}.{side}"));
            let pitch = |radians: f64| json!([format!("{radians}rad"), 0, 0]);
            let limb = json!({ "box": [0.1, 0.8 * THIGH, 0.1], "at": [0, -THIGH / 2.0, 0] });
            let sole = json!({ "box": [0.1, ANKLE_HEIGHT, 0.24], "at": [0, -ANKLE_HEIGHT / 2.0, 0.06] });
            bones[&thigh] = json!({ "parent": "hips", "at": [x, 0, 0], "turn": pitch(-bend), "mesh": limb });
            bones[&shin] = json!({ "parent": thigh, "at": [0, -THIGH, 0], "turn": pitch(2.0 * bend), "mesh": limb });
            bones[&foot] = json!({ "parent": shin, "at": [0, -THIGH, 0], "turn": pitch(-bend), "mesh": sole });
            bones[&toe] = json!({ "parent": foot, "at": [0, -ANKLE_HEIGHT, 0.18] });
            bones[&control] = json!({ "parent": "root", "at": [x, ANKLE_HEIGHT, 0] });
            clip[format!("{control}.at.y")] = stride([ANKLE_HEIGHT, ANKLE_HEIGHT, ANKLE_HEIGHT + lift]);
            clip[format!("{control}.at.z")] = stride([step / 2.0, -step / 2.0, 0.0]);
            clip["reach"][foot] = control.into();
        }
        Ok(json!({ "bones": bones, "clips": { "walk": clip } }))
    }
}
