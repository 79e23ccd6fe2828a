//! The events that a probe asked about, from the engine or else from poses.

use std::collections::BTreeSet;

use super::from_poses;
use crate::base::selector::Selector;
use crate::probe::{Evidence, Illustration, Refusal, SpanKind, Spot, TakenFrom};
use crate::rig::physics::Part;

pub struct Occurrences<'a> {
    pub name: String,
    /// `None` for an event of the engine's own, such as a footstep.
    pub part: Option<&'a Part>,
    /// In order, and only those in the judged stretches.
    pub times: Vec<f64>,
    /// Whether there are any, judged or not.
    pub any_in_run: bool,
}

impl<'a> Occurrences<'a> {
    /// One for each chosen kind of event. By default those are the kinds that the rig's parts can have, or else all
    /// that the engine reports.
    pub fn all(evidence: &Evidence<'a>, of: Option<&Selector>, from: TakenFrom) -> Result<Vec<Self>, Refusal> {
        let run = evidence.run;
        let reported = run.trace.events.as_ref().filter(|_| from == TakenFrom::Engine);
        let of_part = |part: &'a Part| Some((format!("{}.{}", part.name, from_poses::kind(part)?), Some(part)));
        let mut possible: Vec<_> = run.rig.physics.parts.iter().filter_map(of_part).collect();
        if of.is_some() || possible.is_empty() {
            let mut others: BTreeSet<_> = reported.into_iter().flatten().map(|event| &event.name).collect();
            others.retain(|&name| possible.iter().all(|(known, _)| known != name));
            possible.extend(others.into_iter().map(|name| (name.clone(), None)));
        }
        let names: Vec<_> = possible.iter().map(|(name, _)| name.as_str()).collect();
        let chosen = of
            .map_or(Ok((0..names.len()).collect()), |of| of.choose_among("event", &names))
            .map_err(Refusal::no_evidence)?;
        let gather = |index: usize| {
            let (name, part) = possible[index].clone();
            let mut times = match (reported, part) {
                (None, Some(part)) => from_poses::times(run, part)?,
                _ => reported.into_iter().flatten().filter(|event| event.name == name).map(|event| event.t).collect(),
            };
            let any_in_run = !times.is_empty();
            times.retain(|&time| evidence.judges(time));
            times.sort_by(f64::total_cmp);
            Ok(Self { name, part, times, any_in_run })
        };
        match chosen.into_iter().map(gather).collect::<Result<Vec<_>, Refusal>>()? {
            none if none.is_empty() => {
                Err(Refusal::no_evidence("no part of the rig can have an event, and the engine reports none"))
            }
            all => Ok(all),
        }
    }

    pub fn spot(&self, evidence: &Evidence, t: f64) -> Spot {
        evidence.run.spot_at(t, self.bone())
    }

    /// Of an event at `time`, and of the interval that was measured round it.
    pub fn illustration(&self, evidence: &Evidence, time: f64, interval: Option<[f64; 2]>) -> Illustration {
        evidence.illustrate(evidence.run, evidence.run.sample_near(time), |sketch| {
            if let Some(bone) = self.bone() {
                sketch.joint(bone);
            }
            if let Some(times) = interval {
                sketch.span(SpanKind::Interval, self.bone(), times, true);
            }
        })
    }

    fn bone(&self) -> Option<usize> {
        self.part?.bones.last().copied()
    }
}
