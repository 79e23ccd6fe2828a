//! A rig's `sound` key.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::mistake::Mistake;
use crate::base::quantity::Seconds;
use crate::base::schema::written_as;
use crate::base::yaml::{Placed, deserialize_from_node};
use crate::base::{files, limits};
use crate::format::{cannot_load, wav};
use crate::rig::Sound;

/// A path, or a path and when it starts.
#[derive(Clone, Debug)]
pub struct SoundSpec(Keys);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
struct Keys {
    /// A PCM or floating-point WAV file.
    file: Placed<String>,
    /// The time of the run at which the sound starts. The default is 0.
    #[serde(default)]
    start: Seconds,
}

deserialize_from_node!(SoundSpec, |node| Ok(SoundSpec(match node.is_map() {
    true => node.parse()?,
    false => Keys { file: node.parse()?, start: Seconds(0.0) },
})));
written_as!(SoundSpec: String, Keys);

impl SoundSpec {
    pub fn load(&self) -> Result<Sound, Mistake> {
        let Keys { file, start } = &self.0;
        let path: &Path = &file.origin.resolve(file);
        let bytes = files::read(path, &limits::ASSET_BYTES).map_err(|error| file.mistake(error))?;
        wav::decode(&bytes, start.0).map_err(|error| cannot_load(path, error).at(&file.origin))
    }
}
