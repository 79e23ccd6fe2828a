//! A changed snapshot as plain data: what kind of change, how large, and where it starts.

use serde::{Deserialize, Serialize};

use crate::author::RigCache;
use crate::base::quantity::Dimension;
use crate::base::text::rounded;
use crate::case::Plan;
use crate::rig::{Driver, Rig};
use crate::schedule::Timeline;
use crate::snapshot::{Change, ChangeKind, Written};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Changed {
    pub kind: ChangeKind,
    /// The file that the rig is written in.
    pub rig: String,
    pub clip: Option<String>,
    /// The first bone to diverge, or the channel if no bone did.
    pub bone: Option<String>,
    pub drivers: Vec<Driver>,
    /// How many more branches of the rig moved, that do not hang from that bone.
    pub other_branches: usize,
    /// The largest difference over its tolerance.
    pub over: Option<f64>,
    /// The largest difference, for people.
    pub size: Option<String>,
    /// Whether two exact snapshots differ in what both have. If their shape changed too, `kind` tells only of that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bits_differ: bool,
    pub written: Written,
}

impl Changed {
    /// `file` holds the rig. `played` is the rig and what it played, if they are known. With them, `change` learns where it starts.
    pub fn of(file: String, change: &mut Change, played: Option<(&Rig, &Timeline)>) -> Self {
        let rig = played.map(|(rig, _)| rig);
        rig.inspect(|rig| change.trace_back(rig));
        let length = rig.map_or(Dimension::Length, Rig::length_dimension);
        if let Some(moved) = &mut change.moved {
            moved.dimension = length;
        }
        let of_bones = change.moved.as_ref().map(|moved| (&moved.source, moved.over, length.show(moved.distance)));
        let of_channel = change.channel.as_ref().map(|channel| (&channel.name, channel.over, rounded(channel.gap)));
        let bone = of_bones.as_ref().or(of_channel.as_ref()).map(|(name, ..)| *name).or(change.first_bits.as_ref());
        let measured = of_channel.into_iter().chain(of_bones).max_by(|a, b| a.1.total_cmp(&b.1));
        let drivers = rig
            .zip(bone)
            .and_then(|(rig, name)| Some(rig.drivers_of(rig.bones.iter().position(|bone| bone.name == *name)?)));
        Self {
            kind: change.kind,
            rig: file,
            clip: played.and_then(|(rig, timeline)| first_clip(rig, timeline)),
            bone: bone.cloned(),
            drivers: drivers.unwrap_or_default(),
            other_branches: change.moved.as_ref().map_or(0, |moved| moved.other_branches),
            over: measured.as_ref().map(|(_, over, _)| *over),
            size: measured.map(|(.., size)| size),
            bits_differ: change.bits_differ,
            written: Written::Nothing,
        }
    }

    /// As `of`, with no run at hand. Simulates nothing, and starts no engine.
    pub fn of_pending(file: String, plan: Option<&Plan>, change: &mut Change, rigs: &RigCache) -> Self {
        let played = plan.and_then(|plan| {
            let rig = plan.setup.rig.as_ref()?.build(rigs).ok()?;
            Some((plan.setup.schedule.bind(&rig, None).ok()?, rig))
        });
        Self::of(file, change, played.as_ref().map(|(timeline, rig)| (&**rig, timeline)))
    }
}

fn first_clip(rig: &Rig, timeline: &Timeline) -> Option<String> {
    let playing = |time| timeline.keyed_at(time).clips.last().map(|playing| playing.clip);
    Some(rig.clips.get(playing(0.0).or_else(|| playing(timeline.duration()))?)?.name.clone())
}
