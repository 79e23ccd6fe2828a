//! `settle`: how long into a hold a part is last far from where it ends up.

use serde::Deserialize;
use serde_json::json;

use super::ringing::{DEFAULT_SHARE, Ringing};
use crate::base::quantity::{Dimension, Distance, Share};
use crate::base::selector::Selector;
use crate::probe::subject::Subject;
use crate::probe::{Descriptor, Evidence, Flaw, Largest, Measurement, Probe, Refusal, Violations};

#[derive(Deserialize)]
pub struct Settle {
    #[serde(alias = "parts")]
    part: Option<Selector>,
    bones: Option<Selector>,
    share: Option<Share>,
    within: Option<Distance>,
}

impl Probe for Settle {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor { is_of_simulation: true, catches: &[(Flaw::Ring, 2)], ..Descriptor::of(Dimension::Time) }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let subjects = Subject::choose(run, self.part.as_ref(), self.bones.as_ref())?;
        let within = self.within.map(|within| run.resolve(within.0)).transpose()?;
        let level = |ringing: &Ringing| within.unwrap_or(self.share.map_or(DEFAULT_SHARE, f64::from) * ringing.peak);
        let ringings = Ringing::all(evidence, &subjects)?;
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for ringing in &ringings {
            let seconds = ringing.settles_after(run, level(ringing)).0;
            worst.offer(seconds, ringing);
            if evidence.is_over(seconds) {
                violations.add(&ringing.subject.name, run.times_of(&ringing.hold), seconds);
            }
        }
        let (value, ringing) = worst.or_refuse("there is no hold")?;
        let [time, within] = [Dimension::Time.show(value), run.reported(Dimension::Length).show(level(ringing))];
        Ok(Measurement {
            value,
            at: Some(run.spot(ringing.settles_after(run, level(ringing)).1, Some(ringing.bone))),
            seen: format!(
                "`{}` takes {time} from frame {} to stay within {within} of its rest",
                ringing.subject.name,
                run.frame(ringing.hold.start)
            ),
            likely: Some("too little damping, or too soft a spring".to_owned()),
            breach: Ringing::unsettled(&ringings, run, level, &mut violations),
            violations,
            natural_max: None,
            details: json!({ "peak": ringing.peak }),
        })
    }
}
