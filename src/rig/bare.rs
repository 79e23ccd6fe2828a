//! The rig of only those bones that an outside engine reported.

use std::sync::Arc;

use super::{Clip, Contents, Rig};

impl Rig {
    /// With the clips of the rig that was `played`, which a timeline refers to by index. They lose their
    /// keys, which refer to that rig's bones.
    pub fn with_clips_of(&self, played: &Self) -> Self {
        let unread = |clip: &Arc<Clip>| Arc::new(Clip::unread(clip.name.clone(), clip.length, clip.rate));
        Self {
            contents: Contents { clips: played.clips.iter().map(unread).collect(), ..self.contents.clone() },
            parents_first: self.parents_first.clone(),
            rest_world: self.rest_world.clone(),
            bounds: self.bounds.clone(),
        }
    }
}
