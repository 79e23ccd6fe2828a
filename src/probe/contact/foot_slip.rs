//! `foot_slip`: how far a planted foot drifts over the ground from where it landed.
//! It cannot see a foot spin about the measured point, and it finds contacts only on level ground.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Deserialize;
use serde_json::json;

use super::feet::{self, Foot};
use super::stance::Path;
use crate::base::maths::median;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Distance, Metres, MetresPerSecond, vector};
use crate::base::selector::{self, Selector};
use crate::base::window::{Marks, Windows};
use crate::base::yaml::{Entries, Placed, deserialize_from_node};
use crate::probe::{Evidence, Largest, Limits, Measurement, Probe, Recording, Refusal};

/// Shares of the rig's size: how high a foot may be and count as low, at most and at least, and
/// how far it may stay above the ground and still be taken to reach it.
const WIDEST_BAND: f64 = 0.02;
const NARROWEST_BAND: f64 = 0.002;
const OUT_OF_REACH: f64 = 0.05;

/// As a share of the rig's height.
const HIGHEST_ANKLE: f64 = 0.15;

/// Stands in for the size of a rig that is a single point.
const HUMAN_SIZE: f64 = 1.5;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FootSlip {
    bones: Option<Selector>,
    contacts: Option<Contacts>,
    ground: Option<Metres>,
    height: Option<Distance>,
    velocity: Option<GroundVelocity>,
    per: Per,
}

/// Windows for every foot, or for the bones that each pattern matches.
struct Contacts(Vec<(Option<Placed<String>>, Windows)>);

deserialize_from_node!(Contacts, |node| Ok(Contacts(match node.is_map() {
    true => node.parse::<Entries<_>>()?.0.into_iter().map(|(bones, windows)| (Some(bones), windows)).collect(),
    false => vec![(None, node.parse()?)],
})));

#[derive(Clone, Copy)]
enum GroundVelocity {
    Auto,
    Given(DVec3),
}

deserialize_from_node!(GroundVelocity, |node| match (node.as_text(), node.as_list()) {
    (Some("auto"), _) => Ok(GroundVelocity::Auto),
    (_, Some(_)) => node.parse::<[MetresPerSecond; 3]>().map(vector).map(GroundVelocity::Given),
    _ => Err(node.expected("`auto`, or the ground's velocity such as `[0, 0, -1.2m/s]`")),
});

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Per {
    #[default]
    Contact,
    Frame,
}

/// Two samples or more in which a bone is planted.
struct Contact<'a> {
    foot: &'a Foot,
    bone: usize,
    samples: Range<usize>,
    /// The foot never rests level, so this is only the bottom of a dip.
    dip: bool,
}

impl Contact<'_> {
    fn travel(&self, run: &Recording) -> (DVec2, f64) {
        let (first, last) = (self.samples.start, self.samples.end - 1);
        let moved = run.trace.position(last, self.bone) - run.trace.position(first, self.bone);
        (moved.xz(), run.trace.times()[last] - run.trace.times()[first])
    }
}

struct Slide {
    metres: f64,
    bone: usize,
    sample: usize,
}

impl FootSlip {
    fn feet(&self, run: &Recording) -> Result<Vec<Foot>, Refusal> {
        let named = self.contacts.iter().flat_map(|contacts| &contacts.0).filter_map(|(pattern, _)| pattern.as_ref());
        let mut bones: Vec<_> =
            named.flat_map(|pattern| selector::matching(pattern, &run.trace.bone_names())).collect();
        bones.sort_unstable();
        bones.dedup();
        if self.bones.is_some() {
            bones = run.bones(self.bones.as_ref())?;
        } else if bones.is_empty() {
            bones = feet::by_name(&run.rig);
        }
        if bones.is_empty() {
            return Err(Refusal::no_evidence("no bone is named like a foot; choose the feet with `bones`"));
        }
        Ok(feet::group(&run.rig, &bones))
    }

    fn given<'a>(contacts: &Contacts, evidence: &Evidence, feet: &'a [Foot]) -> Result<Vec<Contact<'a>>, Refusal> {
        let run = evidence.run;
        let mut found = Vec::new();
        for (pattern, windows) in &contacts.0 {
            let matched = pattern.as_ref().map(|pattern| selector::matching(pattern, &run.trace.bone_names()));
            let wanted = |bone: &&usize| matched.as_ref().is_none_or(|bones| bones.contains(bone));
            let planted: Vec<_> = feet.iter().filter_map(|foot| Some((foot, *foot.iter().find(wanted)?))).collect();
            if let Some(pattern) = pattern.as_ref().filter(|_| planted.is_empty()) {
                return Err(Refusal::no_evidence(format!(
                    "`contacts` names `{}`, which is none of the feet",
                    pattern.value
                )));
            }
            for window in evidence.marks.windows(windows)? {
                let whole = run.samples_in(window);
                if whole.len() < 2 {
                    return Err(Refusal::no_evidence(
                        "a window in `contacts` holds fewer than two of the run's samples",
                    ));
                }
                let parts = evidence.stretches().map(|judged| judged.start.max(whole.start)..judged.end.min(whole.end));
                for samples in parts.filter(|part| part.len() >= 2) {
                    found.extend(planted.iter().map(|&(foot, bone)| Contact {
                        foot,
                        bone,
                        samples: samples.clone(),
                        dip: false,
                    }));
                }
            }
        }
        Ok(found)
    }

    fn detected<'a>(&self, evidence: &Evidence, feet: &'a [Foot]) -> Result<Vec<Contact<'a>>, Refusal> {
        let run = evidence.run;
        let size = Some(run.size()?).filter(|&size| size > 0.0).unwrap_or(HUMAN_SIZE * run.root_scale());
        let given_band = self.height.map(|height| run.resolve(height.0)).transpose()?;
        let heights = |bone: usize| evidence.judged.iter().map(move |&sample| run.trace.position(sample, bone).y);
        let lowest = |bone: usize| heights(bone).fold(f64::INFINITY, f64::min);
        let lowest_of_all = feet.iter().flatten().map(|&bone| lowest(bone)).fold(f64::INFINITY, f64::min);
        let ground = self.ground.map_or(lowest_of_all, f64::from);
        let bounds = run.rig.bounds()?;
        // A name proves little: a biped's arms may be called its front feet.
        let highest =
            if self.bones.is_some() { f64::INFINITY } else { HIGHEST_ANKLE * (bounds.most.y - bounds.least.y) };
        let reaches_ground = |&bone: &usize| {
            let above_sole =
                (run.rig.rest_world()[bone].translation.y - bounds.least.y).min(highest) * run.root_scale();
            lowest(bone) - above_sole - ground <= given_band.unwrap_or(0.0).max(OUT_OF_REACH * size)
        };
        let mut found = Vec::new();
        for foot in feet {
            let (mut rests, mut dips) = (Vec::new(), Vec::new());
            for bone in foot.iter().copied().filter(reaches_ground) {
                let floor = lowest(bone);
                let lift = heights(bone).fold(floor, f64::max) - floor;
                let band = given_band.unwrap_or((lift / 4.0).max(NARROWEST_BAND * size).min(WIDEST_BAND * size));
                for stretch in evidence.stretches() {
                    let points: Vec<_> = stretch.clone().map(|sample| run.trace.position(sample, bone)).collect();
                    let path = Path { times: &run.trace.times()[stretch.clone()], points: &points, floor, band };
                    let contact = |part: Range<usize>, dip| Contact {
                        foot,
                        bone,
                        samples: stretch.start + part.start..stretch.start + part.end,
                        dip,
                    };
                    rests.extend(path.rests().into_iter().map(|part| contact(part, false)));
                    dips.extend(path.dips().into_iter().map(|part| contact(part, true)));
                }
            }
            if rests.is_empty() && dips.is_empty() && self.bones.is_some() {
                let name = &run.trace.bones[foot[0]];
                return Err(Refusal::no_evidence(format!(
                    "`{name}` never plants: it is on the ground for no two samples in a row; raise `fps`, or give `contacts`"
                )));
            }
            found.extend(if rests.is_empty() { dips } else { rests });
        }
        Ok(found)
    }

    /// A foot with several bones slides as little as its stillest one: it may roll or pivot on that.
    fn slide(&self, run: &Recording, contact: &Contact, ground: DVec2) -> Option<Slide> {
        let of_bone = |&bone: &usize| {
            let over_ground =
                |sample: usize| run.trace.position(sample, bone).xz() - ground * run.trace.times()[sample];
            let drift = |sample: usize| {
                let anchor = if self.per == Per::Frame { sample - 1 } else { contact.samples.start };
                (over_ground(sample).distance(over_ground(anchor)), sample)
            };
            let (metres, sample) = contact.samples.clone().skip(1).map(drift).collect::<Largest<_>>().0?;
            Some(Slide { metres, bone, sample })
        };
        contact.foot.iter().filter_map(of_bone).min_by(|a, b| a.metres.total_cmp(&b.metres))
    }
}

/// The ground's velocity under a clip that plays in place; `None` if the feet go somewhere, for
/// then a steady drift is a slide and not a treadmill.
fn treadmill(evidence: &Evidence, contacts: &[Contact]) -> Option<DVec2> {
    let run = evidence.run;
    let travels: Vec<_> = contacts.iter().map(|contact| contact.travel(run)).collect();
    let middle = |axis: usize| median(travels.iter().map(|(moved, seconds)| moved[axis] / seconds).collect());
    let velocity = DVec2::new(middle(0)?, middle(1)?);
    let stride = travels.iter().map(|(moved, _)| moved.length()).fold(0.0, f64::max);
    let samples = evidence.judged[0]..evidence.judged[evidence.judged.len() - 1] + 1;
    let stays = |contact: &Contact| {
        let (net, seconds) = Contact { samples: samples.clone(), ..*contact }.travel(run);
        net.length() <= (velocity.length() * seconds).max(1.5 * stride)
    };
    contacts.iter().any(stays).then_some(velocity)
}

impl Probe for FootSlip {
    fn dimension(&self) -> Dimension {
        Dimension::Length
    }

    fn default_limits(&self) -> Limits<Amount> {
        Limits::at_most(Amount::Fixed(0.001))
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.contacts
            .iter()
            .flat_map(|contacts| &contacts.0)
            .try_for_each(|(_, windows)| marks.windows(windows).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let feet = self.feet(run)?;
        let contacts = match &self.contacts {
            Some(contacts) => Self::given(contacts, evidence, &feet)?,
            None => self.detected(evidence, &feet)?,
        };
        let treadmill = treadmill(evidence, &contacts);
        let ground = match self.velocity {
            None => DVec2::ZERO,
            Some(GroundVelocity::Auto) => treadmill.unwrap_or(DVec2::ZERO),
            Some(GroundVelocity::Given(velocity)) => velocity.xz(),
        };
        let slides: Vec<_> =
            contacts.iter().filter_map(|contact| Some((contact, self.slide(run, contact, ground)?))).collect();
        let worst: Largest<_> = slides.iter().map(|entry| (entry.1.metres, entry)).collect();
        let (value, (contact, slide)) = worst.or_refuse("no foot plants for two samples in a row")?;
        let looks_in_place = treadmill.is_some_and(|velocity| {
            self.velocity.is_none() && self.slide(run, contact, velocity).is_some_and(|rest| rest.metres < value / 2.0)
        });
        let likely = match (looks_in_place, contact.dip) {
            (true, _) => "if the clip is meant to play in place, add `velocity: auto`",
            (_, true) => {
                "the foot only dips to the ground and never rests level on it; key it flat and still through its stance"
            }
            _ => {
                "the root and the planted foot move at different speeds, or one of them is eased; make both linear and equal"
            }
        };
        let describe = |(contact, slide): &(&Contact, Slide)| {
            let heights = || contact.samples.clone().map(|sample| run.trace.position(sample, contact.bone).y);
            json!({
                "bone": run.trace.bones[contact.bone],
                "frames": [run.frame(contact.samples.start), run.frame(contact.samples.end - 1)],
                "slide": slide.metres,
                "lift": heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min),
            })
        };
        Ok(Measurement {
            value,
            at: Some(run.spot(slide.sample, Some(slide.bone))),
            seen: format!(
                "`{}` slides {}{} while planted in {}",
                run.trace.bones[slide.bone],
                Dimension::Length.show(value),
                if self.per == Per::Frame { " in one frame" } else { "" },
                run.frames(contact.samples.start, contact.samples.end - 1),
            ),
            likely: Some(likely.to_owned()),
            details: json!({
                "ground_velocity": [ground.x, 0.0, ground.y],
                "contacts": slides.iter().map(describe).collect::<Vec<_>>(),
            }),
            ..Measurement::default()
        })
    }
}
