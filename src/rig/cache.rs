//! Keeps recently loaded rig files, since neighbouring runs mostly share one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Rig;
use super::spec::RigFile;
use crate::base::mistake::Mistake;

/// Few enough that a folder of a thousand assets is never in memory at once.
const CAPACITY: usize = 32;

type Slot = Arc<OnceLock<Result<Arc<Rig>, Mistake>>>;

#[derive(Default)]
pub struct RigCache {
    newest_first: Mutex<VecDeque<(RigFile, Slot)>>,
}

impl RigCache {
    pub(super) fn get(&self, file: RigFile) -> Result<Arc<Rig>, Mistake> {
        // Loading happens outside the lock, so only workers that want this same file wait for it.
        self.slot(&file).get_or_init(|| file.load().map(Arc::new)).clone()
    }

    fn slot(&self, file: &RigFile) -> Slot {
        let mut entries = self.newest_first.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries.iter().position(|(key, _)| key == file).and_then(|index| entries.remove(index));
        let slot = known.map_or_else(Slot::default, |(_, slot)| slot);
        entries.push_front((file.clone(), slot.clone()));
        entries.truncate(CAPACITY);
        slot
    }
}
