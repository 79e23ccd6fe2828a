//! A track's keys as a case writes them, and the style that a clip, a track or a key gives them.

use glam::DVec2;
use schemars::{JsonSchema, json_schema};
use serde::Deserialize;

use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Time};
use crate::base::schema::{STARTS_WITH_NUMBER, any_of, joined, map_of, schema_by, written_as};
use crate::base::yaml::{Node, Placed, deserialize_from_node, keys_of};
use crate::rig::fcurve::{Cycle, Extrapolation, FCurve, Handle, Interpolation, Key, Manner, Smoothing};

/// The sine of the widest angle between two handles that are in line. It allows for numbers typed to a few places.
const IN_LINE: f64 = 1e-3;

/// Gives the time of a frame, where frames have a length.
pub trait FrameTime: Fn(f64) -> Option<f64> {}

impl<T: Fn(f64) -> Option<f64>> FrameTime for T {}

pub fn seconds(time: &Placed<Time>, frame_time: &impl FrameTime) -> Result<f64, Mistake> {
    let needs_rate =
        || time.mistake("a key in frames needs the clip's own rate").help("add `fps: 24`, say, to the clip");
    Ok(time.seconds + if time.frames == 0.0 { 0.0 } else { frame_time(time.frames).ok_or_else(needs_rate)? })
}

/// The kinds of handle that the curve places itself.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HandleKind {
    AutoClamped,
    Auto,
    Vector,
}

impl From<HandleKind> for Handle {
    fn from(kind: HandleKind) -> Self {
        match kind {
            HandleKind::AutoClamped => Self::AutoClamped,
            HandleKind::Auto => Self::Auto,
            HandleKind::Vector => Self::Vector,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Cycles([Cycle; 2]);

deserialize_from_node!(Cycles, |node| {
    if !node.is_map() {
        return node.parse().map(|cycle| Cycles([cycle; 2]));
    }
    node.check_keys(&["before", "after"])?;
    let side = |name| node.get(name).map_or(Ok(Cycle::None), Node::parse);
    Ok(Cycles([side("before")?, side("after")?]))
});
schema_by!(Cycles, |generator| {
    let sides = map_of!(generator,
        "before": Cycle => "How the curve repeats before its first key.",
        "after": Cycle => "How the curve repeats after its last key.",
    );
    any_of([generator.subschema_for::<Cycle>(), sides])
});

/// What a clip hands down to its tracks, and a track to its keys.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Style {
    /// How a curve goes from a key to the next. By default it is `linear`, or `bezier` where there is a handle.
    interpolation: Option<Interpolation>,
    /// How the Bézier handles are placed. The default is `auto_clamped`.
    handles: Option<HandleKind>,
    /// How automatic handles are smoothed. The default is `continuous`.
    smoothing: Option<Smoothing>,
    /// How a curve goes on before and after its keys. The default is `constant`.
    extrapolation: Option<Extrapolation>,
    /// How a curve repeats outside its keys. The default is `none`.
    cycle: Option<Cycles>,
}

impl Style {
    pub fn stepped() -> Self {
        Self { interpolation: Some(Interpolation::Step), ..Self::default() }
    }

    pub fn keys() -> &'static [&'static str] {
        keys_of::<Self>()
    }

    /// The map's own style laid over this one, and its other entries.
    pub fn split(self, node: &Node) -> Result<(Self, Node), Mistake> {
        if !node.is_map() {
            return Ok((self, node.clone()));
        }
        let own: Self = node.filtered(|key| Self::keys().contains(&key)).parse()?;
        let style = Self {
            interpolation: own.interpolation.or(self.interpolation),
            handles: own.handles.or(self.handles),
            smoothing: own.smoothing.or(self.smoothing),
            extrapolation: own.extrapolation.or(self.extrapolation),
            cycle: own.cycle.or(self.cycle),
        };
        Ok((style, node.without(Self::keys())))
    }

    pub fn manner(self) -> Manner {
        Manner {
            smoothing: self.smoothing.unwrap_or_default(),
            extrapolation: self.extrapolation.unwrap_or_default(),
            cycles: self.cycle.map_or([Cycle::None; 2], |cycles| cycles.0),
        }
    }

    /// Handles mean a Bézier, unless something says otherwise.
    pub fn key(self, time: f64, value: f64) -> Key {
        let implied = if self.handles.is_some() { Interpolation::Bezier } else { Interpolation::Linear };
        let interpolation = self.interpolation.unwrap_or(implied);
        Key { time, value, interpolation, handles: [self.handles.map(Handle::from); 2], is_breakdown: false }
    }
}

/// Stands in the schema for a track whose values are `T`: an expression in `t`, or a map from times to keys.
pub struct TrackOf<T>(std::marker::PhantomData<T>);

schema_by!(impl<T> TrackOf<T>, |generator| {
    let in_full = map_of!(generator,
        "value": T => "The key's value.",
        "interpolation": Interpolation => "How the curve goes from this key to the next.",
        "handles": HandleKind => "How both of its handles are placed.",
        "left": WrittenHandle => "Its left handle: a kind, or `[TIME, VALUE]` counted from the key.",
        "right": WrittenHandle => "Its right handle: a kind, or `[TIME, VALUE]` counted from the key.",
        "aligned": bool => "Mirrors the one free handle given, or checks that two are in line.",
        "breakdown": bool => "Marks the key as no pose, so that `spline` does not hold it.",
    );
    let key = any_of([generator.subschema_for::<T>(), in_full]);
    let keys = json_schema!({ "patternProperties": { STARTS_WITH_NUMBER: key } });
    any_of([generator.subschema_for::<String>(), joined([Style::json_schema(generator), keys])])
});

written_as!(WrittenHandle: HandleKind, [Amount; 2]);

#[derive(Clone, Debug)]
enum WrittenHandle {
    Kind(HandleKind),
    /// From the key to the handle.
    Offset(Placed<Time>, f64),
}

#[derive(Clone, Debug)]
struct WrittenKey {
    time: Placed<Time>,
    value: f64,
    style: Style,
    /// Left and right.
    sides: [Option<WrittenHandle>; 2],
    is_aligned: bool,
    is_breakdown: bool,
}

impl WrittenKey {
    fn read(time: &Node, key: &Node, dimension: Dimension, inherited: Style) -> Result<Self, Mistake> {
        if key.is_map() {
            key.check_keys(&["value", "interpolation", "handles", "left", "right", "aligned", "breakdown"])?;
        }
        let handle = |node: &Node| match node.as_list() {
            Some([time, value]) => Ok(WrittenHandle::Offset(time.parse()?, dimension.read(value)?)),
            Some(_) => Err(node.expected("a time and a value, counted from the key")),
            None => node.parse().map(WrittenHandle::Kind),
        };
        let flag = |name| key.get(name).map_or(Ok(false), Node::parse);
        let sides = [key.get("left").map(handle).transpose()?, key.get("right").map(handle).transpose()?];
        let mut style = inherited.split(key)?.0;
        if sides.iter().any(Option::is_some) {
            style.interpolation = style.interpolation.or(Some(Interpolation::Bezier));
        }
        let value = dimension.read(key.get("value").unwrap_or(key))?;
        Ok(Self {
            time: time.parse()?,
            value,
            style,
            sides,
            is_aligned: flag("aligned")?,
            is_breakdown: flag("breakdown")?,
        })
    }

    fn bind(&self, frame_time: &impl FrameTime) -> Result<Key, Mistake> {
        let mut key = self.style.key(seconds(&self.time, frame_time)?, self.value);
        if key.time < 0.0 {
            return Err(self.time.mistake("a key cannot come before time 0"));
        }
        for (side, (forwards, word)) in [(-1.0, "left"), (1.0, "right")].into_iter().enumerate() {
            key.handles[side] = match &self.sides[side] {
                None => key.handles[side],
                Some(WrittenHandle::Kind(kind)) => Some((*kind).into()),
                Some(WrittenHandle::Offset(time, value)) => {
                    let reach = DVec2::new(seconds(time, frame_time)?, *value) * forwards;
                    if reach.x < 0.0 {
                        let help = "a handle is counted from its key, so the time of a left one is negative";
                        return Err(time.mistake(format!("this handle is not to the {word} of its key")).help(help));
                    }
                    Some(Handle::Free(reach))
                }
            };
        }
        if self.is_aligned {
            key.handles = self.aligned(key.handles)?.map(|reach| Some(Handle::Free(reach)));
        }
        Ok(Key { is_breakdown: self.is_breakdown, ..key })
    }

    /// One handle gives the other; two must be in line already.
    fn aligned(&self, handles: [Option<Handle>; 2]) -> Result<[DVec2; 2], Mistake> {
        match handles {
            [Some(Handle::Free(left)), Some(Handle::Free(right))] => {
                let in_line = left.normalize_or_zero().perp_dot(right.normalize_or_zero()).abs() < IN_LINE;
                in_line.then_some([left, right]).ok_or_else(|| self.time.mistake("this key's handles are not in line"))
            }
            [Some(Handle::Free(reach)), _] | [_, Some(Handle::Free(reach))] => Ok([reach; 2]),
            _ => Err(self.time.mistake("an aligned key needs a `left` or `right` handle such as `[2f, 0]`")),
        }
    }
}

/// At least one.
#[derive(Clone, Debug)]
pub struct WrittenKeys {
    keys: Vec<WrittenKey>,
    manner: Manner,
}

impl WrittenKeys {
    pub fn read(node: &Node, dimension: Dimension, inherited: Style) -> Result<Self, Mistake> {
        let (style, keys) = inherited.split(node)?;
        if !keys.entries().is_ok_and(|keys| !keys.is_empty()) {
            return Err(node.expected("keys such as `{0s: 0, 0.5s: 1}`"));
        }
        let keys = keys.entries()?.iter().map(|(time, key)| WrittenKey::read(time, key, dimension, style));
        Ok(Self { keys: keys.collect::<Result<_, _>>()?, manner: style.manner() })
    }

    pub fn bind(&self, frame_time: &impl FrameTime) -> Result<FCurve, Mistake> {
        let keys = self.keys.iter().map(|written| Ok((written.bind(frame_time)?, &written.time)));
        let mut keys = keys.collect::<Result<Vec<_>, Mistake>>()?;
        keys.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        if let Some(pair) = keys.windows(2).find(|pair| pair[0].0.time == pair[1].0.time) {
            return Err(pair[1].1.mistake("the track already has a key at this time"));
        }
        Ok(FCurve::new(keys.into_iter().map(|(key, _)| key).collect(), self.manner))
    }
}
