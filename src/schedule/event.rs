//! Things that happen at one moment of a run.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Clock, Looping};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Metres, Ratio, Time, vector};
use crate::base::schema::{any_of, map_of, schema_by, written_as};
use crate::base::window::{Marks, Moment, Window};
use crate::base::yaml::{Entries, Node, Origin, Placed};
use crate::rig::Rig;
use crate::rig::physics::PartKind;

#[derive(Clone, Debug)]
pub struct Event {
    pub at: f64,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Hold(f64),
    Hitch(f64),
    Teleport(DVec3),
    Impulse(Impulse),
    Reset,
}

#[derive(Clone, Debug)]
pub struct Impulse {
    pub at: f64,
    pub part: usize,
    pub push: Push,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub enum Push {
    /// In N s, on a chain or a mass.
    Linear(DVec3),
    /// In N m s, on a hinge.
    Angular(f64),
    /// Whatever brings a hinge to this angle, in radians, at this time of the run.
    Arriving { angle: f64, time: f64 },
}

impl Event {
    pub fn teleport(&self) -> Option<DVec3> {
        if let Action::Teleport(jump) = self.action { Some(jump) } else { None }
    }

    pub fn disturbs(&self) -> bool {
        !matches!(self.action, Action::Hold(_))
    }
}

const ACTIONS: [&str; 6] = ["hold", "hitch", "teleport", "impulse", "reset", "play"];
const PLAY_KEYS: [&str; 3] = ["mix", "speed", "loop"];

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Keys {
    /// A time or a mark. The event takes effect in the first step that reaches it.
    #[schemars(with = "Moment")]
    at: Node,
    /// Clips and drives stand still for this long, and physics runs on.
    hold: Option<Time>,
    /// The next frame lasts this long.
    hitch: Option<Time>,
    /// The rig jumps by this much.
    teleport: Option<[Metres; 3]>,
    /// A map from parts to pushes: `[x, y, z]` in N s on a chain or a mass, or on a hinge a number in N m s or a time
    /// to `arrive`.
    #[schemars(with = "Option<Entries<WrittenPush>>")]
    impulse: Option<Entries<Node>>,
    /// Physics starts again from the keyed pose.
    reset: Option<bool>,
    /// The clip to switch to.
    pub play: Option<Placed<String>>,
    /// How long `play` blends from the clip before.
    pub mix: Option<Time>,
    /// Scales the clip, not the clock; a negative speed plays from the end. The default is 1.
    pub speed: Option<Ratio>,
    /// `true`; a count, after which the end is held; or `pingpong`. By default the clip plays once.
    pub r#loop: Option<Looping>,
}

#[derive(Clone, Debug)]
pub struct WrittenEvent {
    pub at: Time,
    pub keys: Keys,
    pushes: Vec<(Placed<String>, WrittenPush)>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
enum WrittenPush {
    Known(Push),
    Arriving { time: Time, angle: Option<Degrees> },
}

schema_by!(WrittenPush, |generator| {
    let arriving = map_of!(generator,
        "arrive": Moment => "The time at which the hinge is to reach its angle.",
        "to": Degrees => "That angle. By default it is the hinge's upper limit.",
    );
    any_of([generator.subschema_for::<[f64; 3]>(), generator.subschema_for::<f64>(), arriving])
});
written_as!(WrittenEvent: Keys);

impl WrittenPush {
    fn read(node: &Node, marks: &Marks) -> Result<Self, Mistake> {
        if node.as_list().is_some() {
            return node.parse().map(|parts| Self::Known(Push::Linear(DVec3::from_array(parts))));
        }
        if !node.is_map() {
            return node.parse().map(|amount| Self::Known(Push::Angular(amount)));
        }
        node.check_keys(&["arrive", "to"])?;
        let time = marks.time(node.get("arrive").ok_or_else(|| node.mistake("the key `arrive` is missing"))?)?;
        Ok(Self::Arriving { time, angle: node.get("to").map(Node::parse).transpose()? })
    }
}

impl WrittenEvent {
    pub fn read(node: &Node, marks: &Marks) -> Result<Self, Mistake> {
        let keys: Keys = node.parse()?;
        if ACTIONS.iter().filter(|action| node.get(action).is_some()).count() != 1 {
            return Err(node.mistake(
                "an event has `at` and just one of `hold`, `hitch`, `teleport`, `impulse`, `reset` and `play`",
            ));
        }
        if let Some((key, _)) = PLAY_KEYS.iter().find_map(|key| node.entry(key)).filter(|_| keys.play.is_none()) {
            return Err(key.mistake("this key goes only with `play`"));
        }
        let at = marks.time(&keys.at)?;
        if [Some(at), keys.hold, keys.hitch, keys.mix].into_iter().flatten().any(|time| time.is_before(Time::default()))
        {
            return Err(node.mistake("an event's times cannot be negative"));
        }
        let pushes = keys
            .impulse
            .iter()
            .flat_map(|parts| &parts.0)
            .map(|(part, push)| Ok((part.clone(), WrittenPush::read(push, marks)?)));
        Ok(Self { at, pushes: pushes.collect::<Result<_, Mistake>>()?, keys, origin: node.origin.clone() })
    }

    pub fn hold(&self) -> Option<Window> {
        self.keys.hold.map(|length| Window { from: self.at, to: self.at + length, is_unitless: false })
    }

    /// Nothing for `play`, which becomes a playback; one for each part of an `impulse`.
    pub fn bind(&self, rig: &Rig, clock: Clock) -> Result<Vec<Event>, Mistake> {
        let (at, keys) = (clock.seconds(self.at), &self.keys);
        let lasting = |time: Option<Time>| time.map(|time| clock.seconds(time)).filter(|&seconds| seconds > 0.0);
        let plain = [
            lasting(keys.hold).map(Action::Hold),
            lasting(keys.hitch).map(Action::Hitch),
            keys.teleport.map(|jump| Action::Teleport(vector(jump))),
            keys.reset.filter(|&reset| reset).map(|_| Action::Reset),
        ];
        let impulses = self.pushes.iter().map(|(part, push)| impulse(rig, clock, at, part, push).map(Action::Impulse));
        plain.into_iter().flatten().map(Ok).chain(impulses).map(|action| Ok(Event { at, action: action? })).collect()
    }
}

fn impulse(rig: &Rig, clock: Clock, at: f64, name: &Placed<String>, written: &WrittenPush) -> Result<Impulse, Mistake> {
    let part = rig.physics.part_at(name)?;
    let push = match (written, &rig.physics.parts[part].kind) {
        (&WrittenPush::Known(push @ Push::Linear(_)), PartKind::Chain(_) | PartKind::Mass(_)) => push,
        (&WrittenPush::Known(push @ Push::Angular(_)), PartKind::Hinge(_)) => push,
        (WrittenPush::Arriving { time, angle }, PartKind::Hinge(hinge)) => {
            let (time, angle) = (clock.seconds(*time), angle.map_or(hinge.limits[1], |angle| angle.0.to_radians()));
            if time <= at || !angle.is_finite() {
                return Err(
                    name.mistake("`arrive` must come after the impulse, and needs `to` or an upper limit to arrive at")
                );
            }
            Push::Arriving { angle, time }
        }
        _ => {
            let kinds = "a chain or a mass takes `[x, y, z]`; a hinge takes a number, or `{arrive: TIME}`";
            return Err(name.mistake(format!("`{}` cannot take this impulse", name.value)).help(kinds));
        }
    };
    Ok(Impulse { at, part, push, origin: name.origin.clone() })
}
