//! The sidecar: every sample, rounded far below the tolerance, in a compact form.
//!
//! A file is `MAGIC`, then `Poses` in postcard's encoding, deflated. Changing a field, or their
//! order, needs a new `MAGIC` and a reader for the old one.

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{PackedNumbers, Subject, Tolerance};
use crate::base::mistake::Mistake;
use crate::base::{limits, maths};
use crate::probe::Refusal;
use crate::trace::shell;

/// The zero byte tells git that the file is binary, so that it never converts line ends in it.
const MAGIC: &[u8] = b"rigprobe poses 1\0";

/// Numbers are rounded to the tolerance over this. The distance between two rounded poses is then
/// within 3% of the tolerance of the true one.
const STEPS_IN_TOLERANCE: f64 = 128.0;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Poses {
    /// Of the text that cites this sidecar, so that an edit to that is noticed.
    pub text_digest: u64,
    /// In metres.
    pub within: f64,
    pub channel_within: f64,
    pub times: Vec<f64>,
    pub frames: PackedNumbers,
    pub bones: Vec<BonePath>,
    pub channels: Vec<(String, PackedNumbers)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BonePath {
    pub name: String,
    /// How many ancestors the bone has.
    pub depth: u32,
    /// What the axes were multiplied by.
    pub reach: f64,
    /// x, y and z of the origin, then of each axis.
    numbers: [PackedNumbers; 12],
}

fn push_rounded(series: &mut PackedNumbers, number: f64, tolerance: f64) -> Result<(), Refusal> {
    let steps = (number / (tolerance / STEPS_IN_TOLERANCE)).round();
    if steps.abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
        series.push(steps as i64);
        return Ok(());
    }
    Err(Refusal::no_evidence(format!(
        "{number:e} is too large to keep to {tolerance:e}; raise `within`, or use `exact`"
    )))
}

/// A series that was rounded for this tolerance, as it was.
pub fn values(series: &PackedNumbers, tolerance: f64) -> Vec<f64> {
    series.numbers().map(|steps| steps as f64 * (tolerance / STEPS_IN_TOLERANCE)).collect()
}

/// One bone's path, at any sample.
pub struct Unpacked {
    numbers: [Vec<f64>; 12],
    reach: f64,
}

impl Unpacked {
    /// The bone's shell, with its points `reach` along its axes.
    pub fn points(&self, sample: usize, reach: f64) -> [DVec3; 4] {
        let vector = |first: usize| DVec3::from_array([0, 1, 2].map(|axis| self.numbers[first + axis][sample]));
        let [x, y, z] = [3, 6, 9].map(|first| vector(0) + vector(first) * (reach / self.reach));
        [vector(0), x, y, z]
    }

    pub fn world(&self, sample: usize) -> DAffine3 {
        let [origin, x, y, z] = self.points(sample, 1.0);
        DAffine3::from_cols(x - origin, y - origin, z - origin, origin)
    }
}

impl Poses {
    pub fn record(subject: Subject, tolerance: Tolerance, text_digest: u64) -> Result<Self, Refusal> {
        let Subject { run, samples, bones, channels } = subject;
        let numbers = samples.len() as u64 * (12 * bones.len() + channels.len()) as u64;
        limits::TRACE_BYTES.check(numbers * size_of::<i64>() as u64).map_err(Mistake::new)?;
        let empty_path = |&bone: &usize| BonePath {
            name: run.trace.bones[bone].clone(),
            depth: run.rig.lineage(bone).skip(1).count() as u32,
            reach: shell::reach(shell::DEFAULT_SHELL, &run.rig.rest_world()[bone]),
            numbers: Default::default(),
        };
        let mut poses = Self {
            text_digest,
            within: tolerance.metres,
            channel_within: tolerance.channel,
            times: samples.iter().map(|&sample| run.trace.times()[sample]).collect(),
            frames: samples.iter().map(|&sample| run.frame(sample)).collect(),
            bones: bones.iter().map(empty_path).collect(),
            channels: channels
                .iter()
                .map(|&channel| (run.trace.channels[channel].clone(), PackedNumbers::default()))
                .collect(),
        };
        subject.scan(|_, frame| {
            for (BonePath { numbers, reach, .. }, &bone) in poses.bones.iter_mut().zip(bones) {
                let world = &frame.world[bone];
                let vectors = [world.translation].into_iter().chain(maths::axes(world).map(|axis| axis * *reach));
                for (series, number) in numbers.iter_mut().zip(vectors.flat_map(|vector| vector.to_array())) {
                    push_rounded(series, number, tolerance.metres)?;
                }
            }
            let mut each = poses.channels.iter_mut().zip(channels);
            each.try_for_each(|((_, series), &channel)| {
                push_rounded(series, frame.channels[channel], tolerance.channel)
            })
        })?;
        Ok(poses)
    }

    pub fn unpack(&self, bone: &BonePath) -> Unpacked {
        Unpacked { numbers: bone.numbers.each_ref().map(|series| values(series, self.within)), reach: bone.reach }
    }

    pub fn frame(&self, sample: usize) -> i64 {
        self.frames.numbers().nth(sample).unwrap_or_default()
    }

    /// The file and its hash. The hash is of the contents before deflating, so that it does not
    /// depend on the compressor's version.
    pub fn encode(&self) -> Option<(u64, Vec<u8>)> {
        let plain = postcard::to_allocvec(self).ok()?;
        Some((xxh3_64(&plain), [MAGIC, &miniz_oxide::deflate::compress_to_vec(&plain, 6)].concat()))
    }

    /// `None` unless the file is whole and has this hash.
    pub fn decode(file: &[u8], hash: u64) -> Option<Self> {
        // A byte may decode to a whole number of eight.
        let most = usize::try_from(limits::TRACE_BYTES.value() / 2).unwrap_or(usize::MAX);
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(file.strip_prefix(MAGIC)?, most).ok()?;
        // Each number ends in one byte below 128.
        let numbers = plain.iter().filter(|&&byte| byte < 128).count() as u64;
        limits::TRACE_BYTES.check(numbers * size_of::<i64>() as u64).ok()?;
        let poses: Self = postcard::from_bytes(Some(&plain).filter(|plain| xxh3_64(plain) == hash)?).ok()?;
        let series =
            poses.bones.iter().flat_map(|bone| &bone.numbers).chain(poses.channels.iter().map(|channel| &channel.1));
        let whole = series.chain([&poses.frames]).all(|series| series.count() == poses.times.len());
        let mut scales = poses.bones.iter().map(|bone| bone.reach).chain([poses.within, poses.channel_within]);
        (whole && scales.all(|scale| scale.is_finite() && scale > 0.0)).then_some(poses)
    }
}
