//! Stands in for the Spine engine in a build without the `spine` feature.

use crate::base::mistake::Mistake;
use crate::base::plant::Plant;
use crate::rig::Rig;
use crate::rig::spine::attachment::SlotState;
use crate::schedule::Timeline;
use crate::trace::Stream;

pub const PLANTS: &[Plant] = &[];

fn left_out() -> Mistake {
    Mistake::new("this rigprobe was built without its Spine engine").help("turn on the cargo feature `spine`")
}

pub fn start<'a>(_: &'a Rig, _: &'a Timeline, _: Option<&'static Plant>) -> Result<Box<dyn Stream + 'a>, Mistake> {
    Err(left_out())
}

pub fn slot_history(_: &Rig, _: &Timeline) -> Result<Vec<Vec<SlotState>>, Mistake> {
    Err(left_out())
}
