//! Writes a run as a GLB that any viewer plays: a node for each bone, the rig's meshes and camera,
//! and one animation with a key on each sample.

mod meshes;
mod placing;

use glam::DAffine3;
use serde_json::{Value, json};

use super::document::VISIBLE;
use super::extensions::{POINTER, VISIBILITY};
use super::writer::{Channels, UNSIGNED_BYTE, Writer};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::text::rounded;
use crate::rig::Rig;
use crate::rig::mesh::shows;
use crate::rig::physics::{Camera, Lens};
use placing::Placings;

/// A property counts as at least this large, so that rounding about zero is no change.
const LEAST_SIZE: f32 = 1e-3;

/// In metres. glTF wants a near plane above zero, and a viewer's depth buffer is poor with a nearer one.
const LEAST_NEAR: f64 = 0.01;

/// In metres. glTF wants an orthographic camera to have a far plane, and ours have none.
const VIEW_DEPTH: f64 = 1e4;
pub(super) use placing::is_sheared;

/// What an engine made of a rig at one instant.
pub struct Sample<'a> {
    pub time: f64,
    /// Each bone's world transform.
    pub world: &'a [DAffine3],
    /// The value of each of the rig's channels. More may follow.
    pub channels: &'a [f64],
}

/// A property that changes by less than this, for its size, is written as standing still.
const STILL: f32 = 2e-7;

struct Animation {
    times: usize,
    channels: Channels,
}

impl Animation {
    /// Gives the node its first value, and keys for the rest if they differ.
    fn key(&mut self, writer: &mut Writer, (node, path): (usize, &str), values: &[f32], width: usize) {
        let first = &values[..width];
        writer.nodes[node][path] = first.into();
        let still = STILL * first.iter().fold(LEAST_SIZE, |size: f32, part| size.max(part.abs()));
        if values.iter().zip(first.iter().cycle()).any(|(a, b)| (a - b).abs() > still) {
            self.add_channel(writer, (node, path), values, width);
        }
    }

    /// `shown` has a value for each sample.
    fn show(&mut self, writer: &mut Writer, node: usize, shown: &[bool]) {
        writer.nodes[node]["extensions"] = json!({ VISIBILITY: { "visible": shown[0] } });
        writer.extensions_used.extend([POINTER, VISIBILITY]);
        let bytes = shown.iter().map(|&is_shown| u8::from(is_shown)).chain(std::iter::repeat(0));
        let view = writer.view(bytes.take(shown.len().next_multiple_of(4)), None);
        let output = writer.accessor(view, (UNSIGNED_BYTE, 1), shown.len());
        let pointer = json!({ POINTER: { "pointer": format!("/nodes/{node}/{VISIBLE}") } });
        let sampler = json!({ "input": self.times, "output": output, "interpolation": "STEP" });
        self.channels.add_for(json!({ "path": "pointer", "extensions": pointer }), sampler);
    }

    fn add_channel(&mut self, writer: &mut Writer, (node, path): (usize, &str), values: &[f32], width: usize) {
        let output = writer.floats(values, if path == "weights" { 1 } else { width }, None);
        self.channels.add((node, path), json!({ "input": self.times, "output": output }));
    }
}

/// There is at least one sample. With `sticks`, a rig that has no mesh gets one along each bone.
pub fn export(rig: &Rig, name: &str, mut samples: Vec<Sample>, sticks: bool) -> Result<Vec<u8>, Mistake> {
    samples.dedup_by_key(|sample| sample.time as f32);
    check_finite(rig, &samples)?;
    let numbers = samples.len() as u64 * (10 * rig.bones.len() + rig.channels.len()) as u64;
    limits::ASSET_BYTES.check(numbers * size_of::<f32>() as u64).map_err(Mistake::new)?;

    let mut writer = Writer::default();
    writer.nodes = rig.bones.iter().map(|bone| json!({ "name": bone.name })).collect();
    let times: Vec<_> = samples.iter().map(|sample| sample.time as f32).collect();
    let times = writer.floats(&times, 1, None);
    let mut animation = Animation { times, channels: Channels::default() };
    placing::visit(rig, &samples, |bone, Placings { outer, inner }| {
        let Some(turns) = inner else {
            writer.attach(bone, rig.bones[bone].parent);
            return outer.key(bone, &mut writer, &mut animation);
        };
        writer.nodes.push(json!({ "name": format!("{}.shear", rig.bones[bone].name) }));
        let helper = writer.nodes.len() - 1;
        writer.attach(helper, rig.bones[bone].parent);
        writer.attach(bone, Some(helper));
        outer.key(helper, &mut writer, &mut animation);
        animation.key(&mut writer, (bone, "rotation"), &turns, 4);
    });
    let mut parts = meshes::write(rig, &mut writer, sticks)?;
    for (bone, channels) in std::mem::take(&mut parts.morphed) {
        let weights = samples.iter().flat_map(|sample| channels.iter().map(|&channel| sample.channels[channel] as f32));
        animation.key(&mut writer, (bone, "weights"), &weights.collect::<Vec<_>>(), channels.len());
    }
    for &channel in &rig.visibilities {
        let shown: Vec<_> = samples.iter().map(|sample| shows(sample.channels[channel])).collect();
        animation.show(&mut writer, rig.channels[channel].bone, &shown);
    }
    // An animation needs a channel, even if nothing moves.
    if animation.channels.is_empty() {
        let stands = |axis: usize| writer.nodes[0]["translation"][axis].as_f64().unwrap_or(0.0) as f32;
        let places = [0, 1, 2].map(stands).repeat(samples.len());
        animation.add_channel(&mut writer, (0, "translation"), &places, 3);
    }
    let cameras: Vec<_> = rig.physics.camera.iter().map(|camera| write_camera(camera, &mut writer)).collect();
    let material = json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.7, 0.7, 0.7, 1], "metallicFactor": 0 } });
    Ok(writer.finish(json!({
        "animations": [animation.channels.into_animation(name)],
        "materials": if parts.meshes.is_empty() { json!([]) } else { json!([material]) },
        "meshes": parts.meshes,
        "skins": parts.skins,
        "cameras": cameras,
    })))
}

fn check_finite(rig: &Rig, samples: &[Sample]) -> Result<(), Mistake> {
    for Sample { time, world, channels } in samples {
        let bones = rig.bones.iter().zip(*world).map(|(bone, world)| (&bone.name, world.as_affine3().is_finite()));
        let weights = rig.channels.iter().zip(*channels).map(|(own, &value)| (&own.name, (value as f32).is_finite()));
        if let Some((name, _)) = bones.chain(weights).find(|(_, is_finite)| !is_finite) {
            let time = rounded(*time);
            return Err(Mistake::new(format!("`{name}` is not finite at {time} s, and glTF cannot hold that"))
                .help("end the run before then, with `duration`"));
        }
    }
    Ok(())
}

fn write_camera(camera: &Camera, writer: &mut Writer) -> Value {
    writer.nodes[camera.bone]["camera"] = 0.into();
    let (aspect, near) = (camera.size[0] / camera.size[1], camera.near.max(LEAST_NEAR));
    match camera.lens {
        Lens::Perspective { fov } => {
            json!({ "type": "perspective", "perspective": { "yfov": fov, "aspectRatio": aspect, "znear": near } })
        }
        Lens::Orthographic { height } => {
            let lens = json!({ "xmag": aspect * height / 2.0, "ymag": height / 2.0, "znear": near, "zfar": near + VIEW_DEPTH });
            json!({ "type": "orthographic", "orthographic": lens })
        }
    }
}
