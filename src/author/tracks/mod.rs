//! Tracks as a case writes them, in an inline clip or a `drive`.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::written_keys::{FrameTime, Style, TrackOf, WrittenKeys};
use crate::base::expression::{self, Scope};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Degrees, Dimension, Metres, Ratio};
use crate::base::schema::{joined, map_of, schema_by, written_as};
use crate::base::yaml::{Node, Placed, deserialize_from_node};
use crate::rig::{Component, Contents, Target, Track, Values};

/// A map of tracks as written, before it meets a rig.
#[derive(Clone, Debug, Default)]
pub struct Tracks(Vec<WrittenTrack>);

#[derive(Clone, Debug)]
pub struct WrittenTrack {
    name: Placed<String>,
    values: Values<WrittenKeys>,
}

deserialize_from_node!(Tracks, |node| Tracks::read(node, Style::default()));
schema_by!(Tracks, |generator| {
    let tracks = json_schema!({ "patternProperties": {
        r"\.at\.[xyz]$": generator.subschema_for::<LengthTrack>(),
        r"\.turn\.[xyz]$": generator.subschema_for::<AngleTrack>(),
        r"\.scale\.[xyz]$|\.morph\.": generator.subschema_for::<RatioTrack>(),
    } });
    joined([Style::json_schema(generator), tracks])
});

/// These give each kind of track a name in the schema, so that it stands there once.
enum LengthTrack {}
pub(super) enum AngleTrack {}
pub(super) enum RatioTrack {}

written_as!(LengthTrack: TrackOf<Metres>);
written_as!(AngleTrack: TrackOf<Degrees>);
written_as!(RatioTrack: TrackOf<Ratio>);

impl Tracks {
    pub fn read(node: &Node, inherited: Style) -> Result<Self, Mistake> {
        let (style, tracks) = inherited.split(node)?;
        let read = |(name, keys): &(Node, Node)| {
            let name = name.parse()?;
            let dimension = Target::dimension_of(&name)?;
            WrittenTrack::read(name, keys, dimension, style)
        };
        tracks.entries()?.iter().filter(|(_, keys)| !keys.is_null()).map(read).collect::<Result<_, _>>().map(Self)
    }

    /// A path through space: a map from `x`, `y` or `z` to keys. Each track comes with its axis.
    pub fn read_path(node: &Node) -> Result<Vec<(usize, WrittenTrack)>, Mistake> {
        node.check_keys(&[&["x", "y", "z"], Style::keys()].concat())?;
        let (style, _) = Style::default().split(node)?;
        let given = ["x", "y", "z"].into_iter().enumerate().filter_map(|(axis, name)| Some((axis, node.entry(name)?)));
        given
            .map(|(axis, (name, keys))| Ok((axis, WrittenTrack::read(name.parse()?, keys, Dimension::Length, style)?)))
            .collect()
    }

    /// Of what [`Self::read_path`] reads.
    pub fn path_schema(generator: &mut SchemaGenerator) -> Schema {
        let axes = map_of!(generator,
            "x": LengthTrack => "The track of the path along X.",
            "y": LengthTrack => "The track of the path along Y.",
            "z": LengthTrack => "The track of the path along Z.",
        );
        joined([Style::json_schema(generator), axes])
    }

    pub fn iter(&self) -> impl Iterator<Item = &WrittenTrack> {
        self.0.iter()
    }
}

impl WrittenTrack {
    pub fn read(name: Placed<String>, node: &Node, dimension: Dimension, inherited: Style) -> Result<Self, Mistake> {
        let values = match node.as_text() {
            Some(_) => {
                Values::Formula(Arc::new(expression::compile(node, &Scope::of_time())?.expect_number(dimension, node)?))
            }
            None => Values::Keys(WrittenKeys::read(node, dimension, inherited)?),
        };
        Ok(Self { name, values })
    }

    pub fn mistake(&self, message: &str) -> Mistake {
        self.name.mistake(message)
    }

    /// The part that the track moves, if its bone is called `bone`.
    pub fn component_of(&self, bone: &str) -> Option<Component> {
        Component::split(&self.name).filter(|&(name, _)| name == bone).map(|(_, part)| part)
    }

    pub fn target_in(&self, rig: &Contents) -> Result<Target, Mistake> {
        Target::named(&self.name, rig)
    }

    pub fn bind<T>(&self, target: T, frame_time: impl FrameTime) -> Result<Track<T>, Mistake> {
        let values = match &self.values {
            Values::Keys(keys) => Values::Keys(keys.bind(&frame_time)?),
            Values::Formula(formula) => Values::Formula(formula.clone()),
        };
        Ok(Track { target, values })
    }
}
