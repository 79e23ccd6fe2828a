//! Blend shapes, as morph channels.
//!
//! A channel may pass through in-between shapes on its way to the full one. Our morphs are linear,
//! so each in-between gets a channel of its own, which adds what the straight way misses.

use std::sync::Arc;

use super::{FbxError, File};
use crate::base::limits;
use crate::base::text::rounded;
use crate::rig::{Channel, names};

/// Where one of the rig's channels comes from.
#[derive(Debug)]
pub struct Morph {
    pub bone: usize,
    /// An index into the scene's blend channels.
    pub source: usize,
    /// Which of the source's shapes this corrects for, unless it is the source's own weight.
    pub inbetween: Option<usize>,
}

impl Morph {
    /// This channel's value when its source has the given weight.
    pub fn value(&self, source: &ufbx::BlendChannel, weight: f64) -> f64 {
        let Some(shape) = self.inbetween else { return weight };
        let peak = source.keyframes[shape].target_weight;
        let mut stops: Vec<_> = source.keyframes.iter().map(|key| key.target_weight).chain([0.0]).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        // The first and last spans carry on outwards.
        let next = stops.partition_point(|&stop| stop <= weight).clamp(1, stops.len() - 1);
        let (from, to) = (stops[next - 1], stops[next]);
        (f64::from(from == peak) * (to - weight) + f64::from(to == peak) * (weight - from)) / (to - from)
    }
}

/// The shapes of a channel that can take effect, by index. The full shape is last.
pub fn shapes(source: &ufbx::BlendChannel) -> Vec<usize> {
    (0..source.keyframes.len()).filter(|&shape| source.keyframes[shape].target_weight.is_normal()).collect()
}

pub fn read(file: &File, bone_names: &[String]) -> Result<(Vec<Channel>, Arc<[Morph]>), FbxError> {
    let (mut channels, mut morphs) = (Vec::new(), Vec::new());
    for (bone, node) in file.nodes().enumerate() {
        let (first, mut written) = (morphs.len(), Vec::new());
        for deformer in node.mesh.iter().flat_map(|mesh| &mesh.blend_deformers) {
            // Maya puts the deformer's name before each channel's.
            let prefix = format!("{}.", file.name(&deformer.element)?);
            for source in &deformer.channels {
                let whole = file.name(&source.element)?;
                let name = whole.strip_prefix(&prefix).unwrap_or(&whole);
                let inbetweens = shapes(source).into_iter().rev().skip(1).rev().map(Some);
                for inbetween in [None].into_iter().chain(inbetweens) {
                    let percent = inbetween.map(|shape| rounded(100.0 * source.keyframes[shape].target_weight));
                    written.push(percent.map_or_else(|| name.to_owned(), |percent| format!("{name}@{percent}")));
                    morphs.push(Morph { bone, source: source.element.typed_id as usize, inbetween });
                }
                limits::ASSET_BYTES.check((morphs.len() * size_of::<(Morph, Channel)>()) as u64)?;
            }
        }
        let names = names::unique("", written.iter().map(|name| Some(name.as_str())));
        channels.extend(morphs[first..].iter().zip(names).map(|(morph, name)| {
            let source = &file.scene.blend_channels[morph.source];
            let rest = morph.value(source, source.weight);
            Channel { name: format!("{}.morph.{name}", bone_names[bone]), bone, rest }
        }));
    }
    Ok((channels, morphs.into()))
}
