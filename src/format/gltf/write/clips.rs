//! Clips as animations. Curves are copied, and all else is baked.

use serde_json::{Value, json};

use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::format::gltf::export::is_sheared;
use crate::format::gltf::writer::{Channels, Writer};
use crate::rig::curve::{Interpolation, Property};
use crate::rig::{Clip, Component, Rig, Target};

/// How long before a key the moment is that keeps it sharp, in seconds and as a share of its time: enough to
/// survive rounding to f32.
const MOMENT: f64 = 1e-6;

/// A clip is baked at this rate, and also on its own frames and keys.
const BAKING_RATE: f64 = 240.0;

/// Past this many frames a long clip is baked more coarsely.
const MOST_BAKED_FRAMES: f64 = 1e6;

pub fn animation(writer: &mut Writer, rig: &Rig, clip: &Clip) -> Result<Value, Mistake> {
    let mut channels = Channels::default();
    let mut add = |(node, path): (usize, &str), times: &[f32], values: &[f32], interpolation: &str| {
        let input = writer.floats(times, 1, None);
        let output = writer.floats(values, if path == "rotation" { 4 } else { 3 }, None);
        channels.add((node, path), json!({ "input": input, "output": output, "interpolation": interpolation }));
    };
    for curve in &clip.curves {
        let (target, factor) = match curve.property {
            Property::At { bone, metres } => ((bone, "translation"), metres),
            Property::Turn { bone } => ((bone, "rotation"), 1.0),
            Property::Scale { bone } => ((bone, "scale"), 1.0),
            Property::Channels(_) => continue,
        };
        let interpolation = match curve.interpolation {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::CubicSpline => "CUBICSPLINE",
        };
        let values: Vec<_> = curve.values.iter().map(|&value| (f64::from(value) * factor) as f32).collect();
        add(target, &curve.times, &values, interpolation);
    }
    let targets = baked_targets(clip);
    if !targets.is_empty() {
        let times = baking_times(clip);
        let stored_times: Vec<_> = times.iter().map(|&time| time as f32).collect();
        for (&target, values) in targets.iter().zip(bake(rig, clip, &targets, &times)?) {
            add(target, &stored_times, &values, "LINEAR");
        }
    }
    Ok(channels.into_animation(&clip.name))
}

/// Each property that the clip moves, other than by curves. An animation must have a channel, so a clip that
/// moves no bone holds the first one still.
fn baked_targets(clip: &Clip) -> Vec<(usize, &'static str)> {
    let target = |target: Target| match target {
        Target::Bone(bone, Component::At(_)) => Some((bone, "translation")),
        Target::Bone(bone, Component::Turn(_)) => Some((bone, "rotation")),
        Target::Bone(bone, Component::Scale(_)) => Some((bone, "scale")),
        Target::Channel(_) => None,
    };
    let mut targets: Vec<_> = clip.tracks.iter().filter_map(|track| target(track.target)).collect();
    let moved =
        clip.motion.iter().map(|motion| motion.bones()).chain(clip.under.iter().map(|under| under.bones())).flatten();
    targets.extend(moved.flat_map(|bone| ["translation", "rotation", "scale"].map(|path| (bone, path))));
    targets.sort_unstable();
    targets.dedup();
    if targets.is_empty() && clip.curves.iter().all(|curve| matches!(curve.property, Property::Channels(_))) {
        targets.push((0, "translation"));
    }
    targets
}

/// Rising, even once rounded to f32. A moment before each key keeps a stepped track sharp.
fn baking_times(clip: &Clip) -> Vec<f64> {
    let rate = BAKING_RATE.min(MOST_BAKED_FRAMES / clip.length);
    let frames = (0..(clip.length * rate) as u32).map(|frame| f64::from(frame) / rate);
    let own_rate = clip.rate.filter(|own| own * clip.length <= MOST_BAKED_FRAMES).unwrap_or(rate);
    let own_frames = (0..(clip.length * own_rate) as u32).map(|frame| f64::from(frame) / own_rate);
    let keys = clip.key_times().into_iter().filter(|time| (0.0..=clip.length).contains(time));
    let keys = keys.flat_map(|time| [time, (time * (1.0 - MOMENT) - MOMENT).max(0.0)]);
    let mut times: Vec<_> = frames.chain(own_frames).chain(keys).chain([0.0, clip.length]).collect();
    times.sort_by(|a, b| b.total_cmp(a));
    times.dedup_by_key(|time| *time as f32);
    times.reverse();
    times
}

/// The values of each target at these times.
fn bake(rig: &Rig, clip: &Clip, targets: &[(usize, &str)], times: &[f64]) -> Result<Vec<Vec<f32>>, Mistake> {
    limits::ASSET_BYTES
        .check((targets.len() * size_of::<[f32; 4]>()) as u64 * times.len() as u64)
        .map_err(Mistake::new)?;
    let (rest, mut values) = (rig.rest_pose(), vec![Vec::new(); targets.len()]);
    let mut pose = rest.clone();
    for &time in times {
        pose.copy_from(&rest);
        clip.apply(time, &mut pose);
        for (&(bone, path), values) in targets.iter().zip(&mut values) {
            let local = pose.locals[bone];
            if local.turn != rest.locals[bone].turn && is_sheared(local.turn.matrix()) {
                let (clip, bone) = (&clip.name, &rig.bones[bone].name);
                return Err(Mistake::new(format!(
                    "the clip `{clip}` shears `{bone}`, which an outside engine cannot be sent"
                ))
                .help("`rigprobe export` writes a GLB that holds the shear, with one more node"));
            }
            match path {
                "rotation" => values.extend(local.turn.quaternion().as_quat().to_array()),
                "scale" => values.extend(local.scale.as_vec3().to_array()),
                _ => values.extend(local.at.as_vec3().to_array()),
            }
        }
    }
    Ok(values)
}
