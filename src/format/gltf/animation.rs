//! Animations, as clips.

use std::sync::Arc;

use gltf::json::animation::Interpolation as Written;

use super::accessor::Accessors;
use super::document::{Animation, Channel, Document, VISIBLE, valid};
use super::error::SamplerFault;
use super::scene::Layout;
use super::{Fault, GltfError, invalid, lookup};
use crate::base::text::listed;
use crate::rig::clip::{Clip, standard_rates};
use crate::rig::curve::{Curve, Interpolation, Property};
use crate::rig::names;

/// A key within this share of a frame is on it. That allows for key times that were rounded.
const ON_FRAME: f64 = 0.005;

pub fn read(
    document: &Document,
    layout: &Layout,
    accessors: &mut Accessors,
    oddities: &mut Vec<String>,
) -> Result<Vec<Arc<Clip>>, GltfError> {
    let names = names::unique("clip", document.animations.iter().map(|animation| animation.name.as_deref()));
    let mut clips = Vec::with_capacity(names.len());
    for (index, (animation, name)) in document.animations.iter().zip(names).enumerate() {
        let mut curves = Vec::with_capacity(animation.channels.len());
        let (mut unplayed, mut end) = (Vec::new(), 0.0_f32);
        for channel in &animation.channels {
            if !["translation", "rotation", "scale", "weights", "pointer"].contains(&channel.path())
                && !channel.is_extended()
            {
                return Err(invalid("animation", index, Fault::UnknownPath(channel.path().to_owned())));
            }
            match property(channel, layout)? {
                Some(property) => curves.push(curve(document, accessors, (index, animation), channel, property)?),
                None => {
                    unplayed.push(described(channel));
                    end = end.max(last_key(document, accessors, animation, channel).unwrap_or(0.0));
                }
            }
        }
        if !unplayed.is_empty() {
            let targets = listed(unplayed.iter().map(String::as_str));
            oddities.push(format!("the clip `{name}` has channels that are not played: {targets}"));
        }
        let length = curves.iter().filter_map(|curve| curve.times.last()).fold(end, |a, &b| a.max(b)).into();
        let mut nodes = animation.channels.iter().filter_map(Channel::target);
        let is_elsewhere = curves.is_empty() && nodes.any(|(node, _)| matches!(layout.nodes.get(node), Some(None)));
        clips.push(Arc::new(Clip { name, length, rate: baked_rate(&curves), is_elsewhere, curves, ..Clip::default() }));
    }
    Ok(clips)
}

/// `None` for a channel that moves nothing in the rig.
fn property(channel: &Channel, layout: &Layout) -> Result<Option<Property>, GltfError> {
    let Some((node, path)) = channel.target() else { return Ok(None) };
    let Some(place) = lookup("node", &layout.nodes, node)? else { return Ok(None) };
    let (bone, only) = (place.bone, |channel: usize| Property::Channels(channel..channel + 1));
    Ok(match path {
        "translation" => Some(Property::At { bone, metres: layout.metres }),
        "rotation" => Some(Property::Turn { bone }),
        "scale" => Some(Property::Scale { bone }),
        "weights" if !place.channels.is_empty() => Some(Property::Channels(place.channels.clone())),
        VISIBLE => place.visibility.map(only),
        _ => path.strip_prefix("weights/").and_then(|index| place.channels.clone().nth(index.parse().ok()?)).map(only),
    })
}

/// What the channel moves, as a JSON pointer.
fn described(channel: &Channel) -> String {
    let elsewhere = || channel.pointer().unwrap_or(channel.path()).to_owned();
    channel.target().map_or_else(elsewhere, |(node, path)| format!("/nodes/{node}/{path}"))
}

/// A channel that is not played still sets its clip's length, but its faults refuse nothing.
fn last_key(document: &Document, accessors: &mut Accessors, animation: &Animation, channel: &Channel) -> Option<f32> {
    let times = accessors.read(document, animation.samplers.get(channel.sampler)?.input.value(), 1).ok()?;
    times.last().copied().filter(|time| time.is_finite())
}

fn curve(
    document: &Document,
    accessors: &mut Accessors,
    (index, animation): (usize, &Animation),
    channel: &Channel,
    property: Property,
) -> Result<Curve, GltfError> {
    let fault = |fault| invalid("animation", index, Fault::Sampler(channel.sampler, fault));
    let sampler = lookup("sampler", &animation.samplers, channel.sampler)?;
    let (interpolation, values_per_key) = match valid(&sampler.interpolation) {
        Some(Written::Step) => (Interpolation::Step, 1),
        Some(Written::Linear) => (Interpolation::Linear, 1),
        Some(Written::CubicSpline) => (Interpolation::CubicSpline, 3),
        None => return Err(fault(SamplerFault::Interpolation)),
    };
    let times = accessors.read(document, sampler.input.value(), 1)?;
    if times.is_empty() || !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
        return Err(fault(SamplerFault::Times));
    }
    let element = if matches!(property, Property::Channels(_)) { 1 } else { property.width() };
    let values = accessors.read(document, sampler.output.value(), element)?;
    if values.len() != times.len() * values_per_key * property.width() {
        return Err(fault(SamplerFault::Counts { keys: times.len(), values: values.len() / element }));
    }
    if channel.target().is_some_and(|(_, path)| path == VISIBLE) {
        // A boolean is true unless it is 0, and has nothing between its keys.
        let keys = values.iter().skip(values_per_key / 2).step_by(values_per_key);
        let values = keys.map(|&value| f32::from(value != 0.0)).collect();
        return Ok(Curve { property, interpolation: Interpolation::Step, times, values });
    }
    Ok(Curve { property, interpolation, times, values })
}

/// The standard rate at which these curves were baked: every key is on one of its frames, and
/// some keys are on neighbouring frames.
fn baked_rate(curves: &[Curve]) -> Option<f64> {
    let fits = |&rate: &f64| {
        let on_frame = |&time: &f32| {
            let frame = f64::from(time) * rate;
            (frame - frame.round()).abs() < ON_FRAME
        };
        let neighbours = |pair: &[f32]| (f64::from(pair[1] - pair[0]) * rate).round() == 1.0;
        curves.iter().all(|curve| curve.times.iter().all(on_frame))
            && curves.iter().any(|curve| curve.times.windows(2).any(neighbours))
    };
    standard_rates().find(fits)
}
