//! When snapshots are written.

use std::env;
use std::sync::LazyLock;

use super::{Slot, Snapshot, insta_settings};
use crate::base::mistake::Mistake;

const VARIABLE: &str = "INSTA_UPDATE";
const VALUES: [&str; 6] = ["auto", "no", "new", "unseen", "always", "force"];

/// The variable wins over insta's settings file.
static SETTING: LazyLock<Result<Update, Mistake>> = LazyLock::new(|| {
    if let Some(value) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
        return Update::named(&value.to_string_lossy(), &format!("value of {VARIABLE}"));
    }
    match insta_settings::behavior("update")? {
        Some(node) => Update::named(node.text()?, "value").map_err(|mistake| mistake.at(&node.origin)),
        None => Ok(Update::automatic()),
    }
});

/// The values of `INSTA_UPDATE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update {
    /// Write nothing.
    No,
    /// Leave a changed snapshot pending.
    New,
    /// Accept a first snapshot, and leave a changed one pending.
    Unseen,
    /// Accept every change.
    Always,
    /// Rewrite even what passes.
    Force,
    /// The setting has a mistake. As under insta, that is an error in each test that takes a snapshot.
    Misconfigured,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Written {
    #[default]
    Nothing,
    Pending,
    Accepted,
}

impl Update {
    pub fn from_environment() -> Self {
        SETTING.as_ref().copied().unwrap_or(Self::Misconfigured)
    }

    fn named(name: &str, kind: &str) -> Result<Self, Mistake> {
        Ok(match name {
            "auto" => Self::automatic(),
            "no" => Self::No,
            "new" => Self::New,
            "unseen" => Self::Unseen,
            "always" | "1" => Self::Always,
            "force" => Self::Force,
            _ => return Err(Mistake::unknown(kind, name, VALUES)),
        })
    }

    fn automatic() -> Self {
        let on_ci = match env::var("CI").ok().as_deref() {
            Some("false" | "0" | "") => false,
            Some(_) => true,
            None => env::var_os("TF_BUILD").is_some(),
        };
        if on_ci { Self::No } else { Self::New }
    }

    /// Stores a snapshot that has just been compared with the one in `slot`.
    pub fn store(self, slot: &Slot, snapshot: &Snapshot, changed: bool) -> Result<Written, Mistake> {
        let written = match (self, changed) {
            (Self::Misconfigured, _) => return SETTING.clone().map(|_| Written::Nothing),
            (Self::No, _) => return Ok(Written::Nothing),
            (Self::Force, _) | (Self::Always, true) => Written::Accepted,
            (Self::Unseen, true) if !slot.path.exists() => Written::Accepted,
            (_, true) => Written::Pending,
            (_, false) => Written::Nothing,
        };
        let stored = match written {
            Written::Pending => slot.write_pending(snapshot),
            Written::Accepted => slot.write_accepted(snapshot),
            Written::Nothing => slot.drop_pending(),
        };
        stored.map(|()| written).map_err(Mistake::new)
    }
}
