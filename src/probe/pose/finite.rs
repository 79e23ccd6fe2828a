//! The `finite` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Fold, Folding, Limiting, Limits, Measurement, Probe, Reads,
    Refusal, Series, Violations,
};
use crate::trace::Frame;

/// Counts the NaN and infinite numbers in world transforms and channels.
///
/// The default limit is 0. A failure names the highest bone that has such a number first.
#[derive(Deserialize, JsonSchema)]
pub struct Finite {
    /// The bones to look at. By default they are all.
    bones: Option<Selector>,
}

impl Documented for Finite {
    const FAMILY: Family = Family::Core;
    const DIMENSIONS: &[Dimension] = &[Dimension::Count];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { body: {} }",
        "  parts: { belly: { mass: body, material: { f: 200Hz, zeta: 0.4 } } }",
        "schedule: { substeps: 1, duration: 5s, drive: { body.at.x: { 0s: 0, 0.5s: 50cm } } }",
        "expect: [finite]",
    ];
    const FAULT: [&str; 2] = ["zeta: 0.4", "zeta: 0.4, integrator: euler"];
}

impl Probe for Finite {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.0))),
            takes_nan: true,
            reads: Reads::Frames(self),
            ..Descriptor::of(Dimension::Count)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        evidence.fold(self)
    }
}

impl Folding for Finite {
    fn start<'a>(&'a self, evidence: Evidence<'a>) -> Result<Box<dyn Fold + 'a>, Refusal> {
        let (run, bones) = (evidence.run, evidence.run.bones(self.bones.as_ref())?);
        let channels =
            if self.bones.is_some() { run.channels_of(&bones) } else { (0..run.trace.channels.len()).collect() };
        let series = evidence.series_of(Course::SoFar, [(evidence.judged[0], 0.0)]);
        Ok(Box::new(Count {
            series,
            evidence,
            bones,
            channels,
            total: 0,
            spoilt: None,
            violations: Violations::default(),
        }))
    }
}

struct Count<'a> {
    evidence: Evidence<'a>,
    bones: Vec<usize>,
    channels: Vec<usize>,
    total: usize,
    spoilt: Option<Spoilt<'a>>,
    violations: Violations,
    series: Series,
}

/// From the first sample that has a NaN to the last, and where in the first it starts.
struct Spoilt<'a> {
    samples: [usize; 2],
    bone: Option<usize>,
    name: &'a str,
}

impl Fold for Count<'_> {
    fn see(&mut self, &Frame { sample, world, channels, is_finite, .. }: &Frame) -> Result<(), Refusal> {
        if is_finite {
            return Ok(());
        }
        let (run, trace) = (self.evidence.run, &self.evidence.run.trace);
        let bones: Vec<_> = self.bones.iter().copied().filter(|&bone| !world[bone].is_finite()).collect();
        let channels: Vec<_> =
            self.channels.iter().copied().filter(|&channel| !channels[channel].is_finite()).collect();
        let numbers = bones.iter().flat_map(|&bone| world[bone].to_cols_array());
        self.total += numbers.filter(|number| !number.is_finite()).count() + channels.len();
        self.series.set(sample, self.total as f64);
        // Children inherit a NaN, so only the bones at which one starts are named.
        let inherits = |bone: usize| trace.parents[bone].is_some_and(|parent| bones.binary_search(&parent).is_ok());
        let sources = || bones.iter().copied().filter(|&bone| !inherits(bone));
        let channel_names = || channels.iter().map(|&channel| &trace.channels[channel]);
        for name in sources().map(|bone| &trace.bones[bone]).chain(channel_names()) {
            self.violations.add_sample(run, name, sample, 1.0);
        }
        let bone = sources().min_by_key(|&bone| run.rig.lineage(bone).count());
        if let Some(name) = bone.map(|bone| &trace.bones[bone]).or(channel_names().next()) {
            self.spoilt.get_or_insert(Spoilt { samples: [sample; 2], bone, name }).samples[1] = sample;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Measurement, Refusal> {
        let Evidence { run, judged, .. } = self.evidence;
        self.series.set(judged[judged.len() - 1], self.total as f64);
        let details = json!({ "numbers": judged.len() * (12 * self.bones.len() + self.channels.len()) });
        let Some(Spoilt { samples: [first, last], bone, name }) = self.spoilt else {
            let seen = "every number is finite".to_owned();
            return Ok(Measurement { seen, series: self.series, details, ..Measurement::default() });
        };
        // A joint that is NaN is nowhere, so it is shown where it last was.
        let last_place = |bone: usize| {
            let known = (0..first).rfind(|&sample| run.trace.position(sample, bone).is_finite())?;
            Some((run.trace.times()[known], bone))
        };
        Ok(Measurement {
            value: self.total as f64,
            at: Some(run.spot(first, bone)),
            seen: format!("NaN or infinity in {}, starting at `{name}`", run.frames(first, last)),
            likely: Some("a NaN key, a rotation of length zero, or a division by a zero scale or length".to_owned()),
            violations: self.violations,
            series: self.series,
            illustration: self.evidence.point_at(bone.filter(|_| self.evidence.illustrates).and_then(last_place)),
            details,
            ..Measurement::default()
        })
    }
}
