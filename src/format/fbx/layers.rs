//! Which of a take's layers are played. ufbx leaves `Mute` and `Solo` to its caller.

use super::{FbxError, File};
use crate::base::text::listed;

/// The layers that are not muted; or if any of those is solo, only the solo ones.
pub fn played(file: &File, stack: &ufbx::AnimStack, oddities: &mut Vec<String>) -> Result<ufbx::AnimRoot, FbxError> {
    let is = |layer: &ufbx::AnimLayer, flag| layer.element.props.find_prop(flag).is_some_and(|set| set.value_int != 0);
    let has_solo = stack.layers.iter().any(|layer| is(layer, "Solo") && !is(layer, "Mute"));
    let (played, silent): (Vec<_>, Vec<_>) =
        stack.layers.iter().partition(|layer| !is(layer, "Mute") && (is(layer, "Solo") || !has_solo));
    if !silent.is_empty() {
        let (take, names) = (file.name(&stack.element)?, listed(silent.iter().map(|layer| &*layer.element.name)));
        let why = if has_solo { "another is solo" } else { "they are muted" };
        oddities.push(format!("the take `{take}` has layers that are not played, as {why}: {names}"));
    }
    let layer_ids = ufbx::ListOpt::Owned(played.iter().map(|layer| layer.element.typed_id).collect());
    ufbx::create_anim(&file.scene, ufbx::AnimOpts { layer_ids, ..Default::default() })
        .map_err(|error| FbxError::Damaged(error.description.to_lowercase()))
}
