//! `finite`: how many numbers in the trace are NaN or infinite.

use serde::Deserialize;
use serde_json::json;

use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::probe::{Evidence, Limits, Measurement, Probe, Refusal, Violations};

#[derive(Deserialize)]
pub struct Finite {
    bones: Option<Selector>,
}

impl Probe for Finite {
    fn dimension(&self) -> Dimension {
        Dimension::Count
    }

    fn default_limits(&self) -> Limits<Amount> {
        Limits::at_most(Amount::Fixed(0.0))
    }

    fn reads_non_finite(&self) -> bool {
        true
    }

    fn reads_finite_poses(&self) -> bool {
        false
    }

    fn measure(&self, &Evidence { run, judged, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let bones = run.bones(self.bones.as_ref())?;
        let count = |numbers: &[f64]| numbers.iter().filter(|number| !number.is_finite()).count();
        let channels =
            if self.bones.is_some() { run.channels_of(&bones) } else { (0..run.trace.channels.len()).collect() };
        let spoilt_channels =
            |sample| channels.iter().filter(move |&&channel| !run.trace.channel_values(sample)[channel].is_finite());
        let mut total = 0;
        let (mut spoilt, mut violations) = (None, Violations::default());
        for &sample in judged.iter().take_while(|_| !run.trace.is_finite()) {
            let pose = run.trace.pose(sample);
            let here = bones.iter().map(|&bone| count(&pose[bone].to_cols_array())).sum::<usize>()
                + spoilt_channels(sample).count();
            // Children inherit a NaN, so only the bones at which one starts are listed.
            let is_spoilt = |bone: usize| !pose[bone].is_finite() && bones.binary_search(&bone).is_ok();
            for &bone in
                bones.iter().filter(|&&bone| is_spoilt(bone) && !run.trace.parents[bone].is_some_and(is_spoilt))
            {
                violations.add_sample(run, &run.trace.bones[bone], sample, 1.0);
            }
            for &channel in spoilt_channels(sample) {
                violations.add_sample(run, &run.trace.channels[channel], sample, 1.0);
            }
            total += here;
            if here > 0 {
                spoilt = Some((spoilt.map_or(sample, |(first, _)| first), sample));
            }
        }
        let details = json!({ "numbers": judged.len() * (12 * bones.len() + channels.len()) });
        let Some((first, last)) = spoilt else {
            return Ok(Measurement { seen: "every number is finite".to_owned(), details, ..Measurement::default() });
        };
        // Children inherit a NaN, so the highest spoilt bone is its source.
        let spoilt_bones = bones.iter().copied().filter(|&bone| !run.trace.pose(first)[bone].is_finite());
        let source = spoilt_bones.min_by_key(|&bone| run.rig.lineage(bone).count());
        let channel = spoilt_channels(first).next().copied();
        let name = source.map(|bone| &run.trace.bones[bone]).or(channel.map(|channel| &run.trace.channels[channel]));
        Ok(Measurement {
            value: total as f64,
            at: Some(run.spot(first, source)),
            seen: format!(
                "NaN or infinity in {}, starting at `{}`",
                run.frames(first, last),
                name.map_or("", String::as_str)
            ),
            likely: Some("a NaN key, a rotation of length zero, or a division by a zero scale or length".to_owned()),
            violations,
            details,
            ..Measurement::default()
        })
    }
}
