//! Keeps recently loaded rig files, since neighbouring runs mostly share one.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use crate::base::files;
use crate::base::mistake::Mistake;
use crate::format::file::RigFile;
use crate::rig::Rig;

/// Few enough that a folder of a thousand assets is never in memory at once.
const CAPACITY: usize = 32;
/// Enough for a run and its variants. A built rig is seldom wanted again once its case is done.
const BUILT_CAPACITY: usize = 4;

type Slot = Arc<OnceLock<Result<Arc<Rig>, Mistake>>>;

#[derive(Default)]
pub struct RigCache {
    newest_first: Mutex<VecDeque<(RigFile, Slot)>>,
    /// Keeps alive the last few rigs that cases built.
    built: Mutex<VecDeque<Arc<Rig>>>,
    oddities: Mutex<BTreeSet<String>>,
}

impl RigCache {
    pub fn get(&self, file: RigFile) -> Result<Arc<Rig>, Mistake> {
        // Loading happens outside the lock, so only workers that want this same file wait for it.
        let load = || {
            let rig = file.load()?;
            let remarks = rig.oddities().iter().map(|remark| format!("{}: {remark}", files::shown(&file.path)));
            self.oddities.lock().unwrap_or_else(PoisonError::into_inner).extend(remarks);
            Ok(Arc::new(rig))
        };
        self.slot(&file).get_or_init(load).clone()
    }

    /// What is odd in each file that has been loaded, after the file's name.
    pub fn oddities(&self) -> BTreeSet<String> {
        self.oddities.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The rig that `last` points to, if it is still there.
    pub fn reuse(
        &self,
        last: &Mutex<Weak<Rig>>,
        build: impl FnOnce() -> Result<Arc<Rig>, Mistake>,
    ) -> Result<Arc<Rig>, Mistake> {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rig) = last.upgrade() {
            return Ok(rig);
        }
        let rig = build()?;
        *last = Arc::downgrade(&rig);
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built.push_front(rig.clone());
        built.truncate(BUILT_CAPACITY);
        Ok(rig)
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
