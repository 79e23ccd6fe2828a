//! The `MOTION` section, and the pose that it gives at any time.

use glam::{DQuat, DVec3};

use super::BvhError;
use super::hierarchy::Joint;
use super::words::{Word, Words};
use crate::base::text::counted;
use crate::base::{limits, maths};
use crate::rig::clip::{self, Clip, Motion};
use crate::rig::{Component, Local, Pose, Turn};

/// A time that rounding left within this share of a frame from one shows that frame alone.
const ON_FRAME: f64 = 1e-9;

/// The frame times that are believed, in seconds. Far outside these, rates and lengths would overflow.
const PERIODS: std::ops::Range<f64> = 1e-9..1e9;

/// How far a frame time may be from that of the rate that it stands for, as shares of itself. The least allows for
/// a 32-bit float printed at full length, and the most keeps a short `0.03` from passing for 30 fps.
const PERIOD_SLACK: [f64; 2] = [2e-7, 5e-3];

/// At least one frame of at least one number.
#[derive(Debug)]
pub struct Frames {
    /// `None` for a single pose that gives no frame time.
    rate: Option<f64>,
    joints: Vec<Joint>,
    /// Numbers in a frame.
    width: usize,
    numbers: Vec<f64>,
    metres: f64,
}

impl Frames {
    /// `None` for a skeleton that has no frames.
    pub fn read(
        words: &mut Words,
        joints: Vec<Joint>,
        metres: f64,
        oddities: &mut Vec<String>,
    ) -> Result<Option<Self>, BvhError> {
        const COUNT: &str = "a count of frames";
        words.keyword("`Frames:`")?;
        let count = words.expect(COUNT)?;
        let promised: usize = count.text.parse().map_err(|_| count.unexpected(COUNT))?;
        words.keyword("`Frame`")?;
        words.keyword("`Time:`")?;
        let period = words.expect("the length of a frame")?;
        // Some tools name the unit after the time.
        if words.clone().next().is_some_and(|word| word.line == period.line && word.number().is_err()) {
            let unit = words.name();
            oddities.push(format!("`{unit}` follows the frame time on line {}, which is read as seconds", period.line));
        }
        let width: usize = joints.iter().map(|joint| joint.channels.len()).sum();
        let numbers = rows(words, width, promised, oddities)?;
        let found = numbers.len().checked_div(width).unwrap_or(promised);
        if found < promised {
            return Err(BvhError::FrameCount { line: count.line, promised, found });
        }
        if found > promised {
            let line = count.line;
            oddities.push(format!("`Frames:` on line {line} is wrong: it says {promised}, and all {found} are played"));
        }
        if numbers.is_empty() {
            return Ok(None);
        }
        let is_untimed_pose = found == 1 && period.number()? == 0.0;
        let rate = if is_untimed_pose { None } else { Some(rate(period)?) };
        Ok(Some(Self { rate, joints, width, numbers, metres }))
    }

    pub fn into_clip(self) -> Clip {
        Clip::of_motion("clip0".to_owned(), self.time_of(self.last()), self.rate, self)
    }

    fn time_of(&self, frame: usize) -> f64 {
        self.rate.map_or(0.0, |rate| frame as f64 / rate)
    }

    fn last(&self) -> usize {
        self.numbers.len() / self.width - 1
    }

    fn row(&self, frame: usize) -> &[f64] {
        &self.numbers[frame * self.width..][..self.width]
    }

    /// A position replaces the joint's offset. Each rotation is about an axis that those before it have turned.
    fn posed(&self, mut local: Local, channels: &[Component], numbers: &[f64]) -> Local {
        let mut turn = None;
        for (&channel, &number) in channels.iter().zip(numbers) {
            match channel {
                Component::At(axis) => local.at[axis] = number * self.metres,
                Component::Scale(axis) => local.scale[axis] = number,
                Component::Turn(axis) => {
                    *turn.get_or_insert(DQuat::IDENTITY) *= maths::turn_about(DVec3::AXES[axis], number.to_radians());
                }
            }
        }
        Local { turn: turn.map_or(local.turn, Turn::Quaternion), ..local }
    }
}

impl Motion for Frames {
    fn apply(&self, time: f64, pose: &mut Pose) {
        let place = (time * self.rate.unwrap_or(0.0)).clamp(0.0, self.last() as f64);
        let place = if (place - place.round()).abs() < ON_FRAME { place.round() } else { place };
        let (frame, share) = (place as usize, place.fract());
        let mut first = 0;
        for Joint { bone, channels } in &self.joints {
            let on = |frame: usize| self.posed(pose.locals[*bone], channels, &self.row(frame)[first..]);
            pose.locals[*bone] = if share > 0.0 { on(frame).blended(&on(frame + 1), share) } else { on(frame) };
            first += channels.len();
        }
    }

    fn activity(&self) -> Option<(f64, f64)> {
        let mut changes = (1..=self.last()).filter(|&next| self.row(next) != self.row(next - 1));
        let first = changes.next()?;
        Some((self.time_of(first - 1), self.time_of(changes.next_back().unwrap_or(first))))
    }

    fn bones(&self) -> Vec<usize> {
        self.joints.iter().map(|joint| joint.bone).collect()
    }
}

/// Every number to the end of the file, a frame to a line. Lines may be too long if they all are alike, which
/// shows that no number has slipped out of its column.
fn rows(words: &mut Words, width: usize, promised: usize, oddities: &mut Vec<String>) -> Result<Vec<f64>, BvhError> {
    // Room is made at once, since growing by copies would need up to three times as much. A false promise gets no more
    // than the file could fill.
    let expected = promised.saturating_mul(width).min(words.most_left());
    let is_allowed = limits::ASSET_BYTES.check(size_of::<f64>() as u64 * expected as u64).is_ok();
    let (mut numbers, mut words) = (Vec::with_capacity(if is_allowed { expected } else { 0 }), words.peekable());
    let mut first = None;
    while let Some(line) = words.peek().map(|word| word.line) {
        limits::ASSET_BYTES.check((size_of::<f64>() * (numbers.len() + width)) as u64)?;
        let mut found = 0;
        while let Some(word) = words.next_if(|word| word.line == line) {
            let number = word.number()?;
            found += 1;
            numbers.extend((found <= width).then_some(number));
        }
        let (first_line, columns) = *first.get_or_insert((line, found));
        if found < width || found != columns || width == 0 {
            let (line, found) = if found == width { (first_line, columns) } else { (line, found) };
            return Err(BvhError::Row { line, found, wanted: width });
        }
    }
    if let Some((_, columns)) = first.filter(|&(_, columns)| columns > width) {
        let extra = counted(columns - width, "number");
        oddities.push(format!("each frame has {extra} more than the joints have channels, and its end is left out"));
    }
    Ok(numbers)
}

/// `.0083333` is 120 fps cut to seven places, and taken as written it would drift off the frames.
fn rate(written: Word) -> Result<f64, BvhError> {
    let period = written.number()?;
    if !PERIODS.contains(&period) {
        return Err(written.unexpected("the length of a frame in seconds, above zero,"));
    }
    let (digits, exponent) = written.text.split_once(['e', 'E']).unwrap_or((written.text, "0"));
    let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.trim_end_matches('0').len());
    let last_place = maths::pow(10.0, exponent.parse().unwrap_or(0.0) - places as f64);
    let within = |slack: f64| {
        let slack = slack.clamp(PERIOD_SLACK[0] * period, PERIOD_SLACK[1] * period);
        let mut candidates = clip::standard_rates().chain([(1.0 / period).round()]);
        candidates.find(|rate| (1.0 / rate - period).abs() <= slack)
    };
    // Most exporters round the last place, and some cut it off. `0.0334` is 29.97 fps, since 30 gives `0.0333`.
    Ok(within(last_place / 2.0).or_else(|| within(last_place)).unwrap_or(1.0 / period))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_made_for_the_frames_that_are_promised_if_the_file_could_hold_them() {
        let text = "1.5 2.5 3.5\n".repeat(100);
        let room = |promised| rows(&mut Words::new(&text), 3, promised, &mut Vec::new()).unwrap().capacity();
        assert_eq!(room(100), 300);
        assert_eq!(room(usize::MAX), text.len() / 2);
    }

    #[test]
    fn a_rounded_frame_time_gives_the_rate_that_was_meant() {
        for (text, meant) in [
            (".0083333", 120.0),
            ("0.00833333", 120.0),
            ("8.333e-3", 120.0),
            ("0.0167", 60.0),
            ("0.033333335", 30.0),
            ("0.033367", 30e3 / 1001.0),
            ("0.0334", 30e3 / 1001.0),
            ("0.03337", 30e3 / 1001.0),
            ("0.033366", 30e3 / 1001.0),
            ("0.0333", 30.0),
            ("0.0166", 60.0),
            ("0.01668", 60e3 / 1001.0),
            ("0.0417", 24.0),
            ("0.04171", 24e3 / 1001.0),
            ("0.066667", 15.0),
            ("0.04", 25.0),
            ("0.03", 1.0 / 0.03),
            ("4", 0.25),
        ] {
            assert_eq!(rate(Word { text, line: 1 }).ok(), Some(meant), "{text}");
        }
    }
}
