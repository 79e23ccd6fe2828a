//! The sidecar: every sample, rounded far below the tolerance, in a compact form.
//!
//! A file is `MAGIC`, then `Poses` in postcard's encoding, deflated. Changing a field, or their
//! order, needs a new `MAGIC` and a reader for the old one.

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Subject, Tolerance};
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
    pub frames: Series,
    pub bones: Vec<BonePath>,
    pub channels: Vec<(String, Series)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BonePath {
    pub name: String,
    /// How many ancestors the bone has.
    pub depth: u32,
    /// What the axes were multiplied by.
    pub reach: f64,
    /// x, y and z of the origin, then of each axis.
    numbers: [Series; 12],
}

/// Stored as second differences, which are small for smooth motion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<i64>", into = "Vec<i64>")]
pub struct Series(pub Vec<i64>);

impl From<Series> for Vec<i64> {
    fn from(Series(mut numbers): Series) -> Self {
        for _ in 0..2 {
            for index in (1..numbers.len()).rev() {
                numbers[index] = numbers[index].wrapping_sub(numbers[index - 1]);
            }
        }
        numbers
    }
}

impl From<Vec<i64>> for Series {
    fn from(mut numbers: Vec<i64>) -> Self {
        for _ in 0..2 {
            for index in 1..numbers.len() {
                numbers[index] = numbers[index].wrapping_add(numbers[index - 1]);
            }
        }
        Self(numbers)
    }
}

impl Series {
    fn push_rounded(&mut self, number: f64, tolerance: f64) -> Result<(), Refusal> {
        let steps = (number / (tolerance / STEPS_IN_TOLERANCE)).round();
        if steps.abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
            self.0.push(steps as i64);
            return Ok(());
        }
        Err(Refusal::no_evidence(format!(
            "{number:e} is too large to keep to {tolerance:e}; raise `within`, or use `exact`"
        )))
    }

    pub fn value(&self, sample: usize, tolerance: f64) -> f64 {
        self.0[sample] as f64 * (tolerance / STEPS_IN_TOLERANCE)
    }
}

impl Poses {
    pub fn record(subject: Subject, tolerance: Tolerance, text_digest: u64) -> Result<Self, Refusal> {
        let Subject { run, samples, bones, channels } = subject;
        let record_bone = |&bone: &usize| {
            let reach = shell::reach(shell::DEFAULT_SHELL, &run.rig.rest_world()[bone]);
            let mut numbers: [Series; 12] = Default::default();
            for &sample in samples {
                let world = &run.trace.pose(sample)[bone];
                let vectors = [world.translation].into_iter().chain(maths::axes(world).map(|axis| axis * reach));
                for (series, number) in numbers.iter_mut().zip(vectors.flat_map(|vector| vector.to_array())) {
                    series.push_rounded(number, tolerance.metres)?;
                }
            }
            let depth = run.rig.lineage(bone).skip(1).count() as u32;
            Ok(BonePath { name: run.trace.bones[bone].clone(), depth, reach, numbers })
        };
        let record_channel = |&channel: &usize| {
            let mut series = Series::default();
            for &sample in samples {
                series.push_rounded(run.trace.channel_values(sample)[channel], tolerance.channel)?;
            }
            Ok((run.trace.channels[channel].clone(), series))
        };
        Ok(Self {
            text_digest,
            within: tolerance.metres,
            channel_within: tolerance.channel,
            times: samples.iter().map(|&sample| run.trace.times()[sample]).collect(),
            frames: Series(samples.iter().map(|&sample| run.frame(sample)).collect()),
            bones: bones.iter().map(record_bone).collect::<Result<_, Refusal>>()?,
            channels: channels.iter().map(record_channel).collect::<Result<_, Refusal>>()?,
        })
    }

    /// The bone's shell, with its points `reach` along its axes.
    pub fn points(&self, bone: &BonePath, sample: usize, reach: f64) -> [DVec3; 4] {
        let vector = |first: usize| {
            DVec3::from_array([0, 1, 2].map(|axis| bone.numbers[first + axis].value(sample, self.within)))
        };
        let [x, y, z] = [3, 6, 9].map(|first| vector(0) + vector(first) * (reach / bone.reach));
        [vector(0), x, y, z]
    }

    pub fn world(&self, bone: &BonePath, sample: usize) -> DAffine3 {
        let [origin, x, y, z] = self.points(bone, sample, 1.0);
        DAffine3::from_cols(x - origin, y - origin, z - origin, origin)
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
        let whole = series.chain([&poses.frames]).all(|series| series.0.len() == poses.times.len());
        let mut scales = poses.bones.iter().map(|bone| bone.reach).chain([poses.within, poses.channel_within]);
        (whole && scales.all(|scale| scale.is_finite() && scale > 0.0)).then_some(poses)
    }
}
