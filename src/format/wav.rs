//! Reads a WAV file as the power of each sample.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};

use crate::base::limits;
use crate::rig::Sound;

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("it is not a WAV file; export the sound as one")]
    OtherFormat,
    #[error("it is compressed, or of a kind that is not read; export it as 16-bit, 24-bit or 32-bit PCM")]
    Unsupported,
    #[error("it is damaged or cut short: {0}")]
    Damaged(hound::Error),
    #[error("it has no samples")]
    Empty,
    #[error("sample {0} is NaN or infinite")]
    NotFinite(usize),
    #[error(transparent)]
    TooLarge(#[from] limits::OverLimit),
}

impl From<hound::Error> for SoundError {
    fn from(error: hound::Error) -> Self {
        if matches!(error, hound::Error::Unsupported | hound::Error::TooWide) {
            Self::Unsupported
        } else {
            Self::Damaged(error)
        }
    }
}

/// `start` is the time in the run at which the sound begins.
pub fn decode(bytes: &[u8], start: f64) -> Result<Sound, SoundError> {
    if !bytes.starts_with(b"RIFF") {
        return Err(SoundError::OtherFormat);
    }
    let reader = WavReader::new(Cursor::new(bytes))?;
    let spec = reader.spec();
    limits::ASSET_BYTES.check((u64::from(reader.len()).min(bytes.len() as u64)) * size_of::<f32>() as u64)?;
    let full_scale = libm::exp2f(f32::from(spec.bits_per_sample) - 1.0);
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples::<f32>().collect(),
        SampleFormat::Int => reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect(),
    };
    let mean_square =
        |channels: &[f32]| channels.iter().map(|sample| sample * sample).sum::<f32>() / channels.len() as f32;
    let power: Vec<_> = samples?.chunks_exact(spec.channels.max(1).into()).map(mean_square).collect();
    match power.iter().position(|power| !power.is_finite()) {
        Some(sample) => Err(SoundError::NotFinite(sample)),
        None if power.is_empty() || spec.sample_rate == 0 => Err(SoundError::Empty),
        None => Ok(Sound { start, rate: spec.sample_rate.into(), power }),
    }
}
