//! Slots, and the skins that fill them.

/// The skin that holds what the chosen one lacks.
pub const DEFAULT_SKIN: &str = "default";

#[derive(Debug)]
pub struct Slot {
    pub name: String,
    pub bone: usize,
    /// The placeholder that it shows in the setup pose.
    pub setup: Option<usize>,
}

#[derive(Debug)]
pub struct Skin {
    pub name: String,
    pub bones: Vec<usize>,
    pub constraints: Vec<usize>,
    /// A placeholder, which is a slot with a name, and the attachment that fills it.
    pub attachments: Vec<(usize, usize)>,
}
