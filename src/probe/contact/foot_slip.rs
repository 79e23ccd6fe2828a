//! The `foot_slip` probe.

use glam::{DVec2, DVec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::detect::{Contact, Detector};
use super::feet::{self, Foot};
use super::support;
use crate::base::maths::median;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Degrees, Dimension, Distance, Metres, MetresPerSecond, NonNegative, vector};
use crate::base::schema::written_as;
use crate::base::selector::{self, Selector};
use crate::base::window::{Marks, Windows};
use crate::base::yaml::{Entries, Placed, deserialize_from_node};
use crate::probe::{
    ChoosesBones, Course, Descriptor, Documented, Evidence, Family, Flaw, Largest, Limiting, Limits, Measurement,
    Point, Probe, Reads, Recording, Refusal, Remarks, Series, SpanKind, Violations,
};

/// Measures the largest drift of a standing foot.
///
/// The default limit is 1 mm. The drift is how far the foot gets, horizontally, from where its contact began.
///
/// A chosen bone below another is part of the same foot, and a foot slides only as much as its stillest bone at each
/// moment. So choose the toe with the ankle, and a heel that rolls or pivots is no slide. A root or a leg is never part
/// of a foot, even if it is chosen.
///
/// Contacts are found by height, never by speed. Each low stretch is trimmed of the steps in which the foot is still
/// falling or already rising, so landing and lifting are not counted. A brief skim in mid-swing is dropped, and a lift
/// of under 0.5% of the rig's size is a drag. A foot that never rests level is measured at the bottom of its dips, and
/// the failure says so; such a value varies with the frame rate.
///
/// Without `spin` it cannot see a foot turn about the measured point. It finds contacts only on level ground, and none
/// above the level that the foot stands on.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FootSlip {
    /// The feet. By default they are the bones near the ground that are named foot, toe, ankle, paw or hoof, but not as
    /// controls (`ik`, `pole` and so on). A choice that names nothing in particular, such as `"*"` or `"!toe*"`, starts
    /// from those, and from the low ends of limbs that it takes in.
    bones: Option<Selector>,
    /// The windows in which the feet are down, or a map from bone to windows, such as
    /// `{ foot.L: [[0f, 20f], [40f, 60f]], foot.R: [20f, 40f] }`. By default they are found by height.
    contacts: Option<Contacts>,
    /// The height of the ground. A foot that stays well above it has no contact. By default it is the lowest that any
    /// foot gets.
    ground: Option<Metres>,
    /// How far above its lowest a foot still counts as low. By default it is a quarter of the foot's lift, kept between
    /// 0.5% and 2% of the rig's size.
    height: Option<Distance>,
    /// The velocity of the ground, for a clip that plays in place: `[x, y, z]` or `auto`. By default the ground is
    /// still. `auto` takes the median velocity of the contacts. It therefore finds uneven speed and feet that disagree,
    /// but not a steady slide: give the game's own speed to find that. Unless every foot is carried back, and the feet
    /// return after each stride, `auto` leaves the ground still.
    velocity: Option<GroundVelocity>,
    /// `contact`, the default, measures over each whole contact. `frame` takes the largest movement between two
    /// samples.
    per: Per,
    /// The bone that the feet stand on, if the floor moves. By default they stand on the world.
    on: Option<Selector>,
    /// How far a standing foot may turn about the vertical. By default it may turn by any angle.
    spin: Option<NonNegative<Degrees>>,
}

impl Documented for FootSlip {
    const FAMILY: Family = Family::Core;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &["rig: { generate: walk, feet: linear }", "expect: [foot_slip]"];
    const FAULT: [&str; 2] = ["linear", "eased"];
}

/// Windows for every foot, or for the bones that each pattern matches.
struct Contacts(Vec<(Option<Placed<String>>, Windows)>);

deserialize_from_node!(Contacts, |node| Ok(Contacts(match node.is_map() {
    true => node.parse::<Entries<_>>()?.0.into_iter().map(|(bones, windows)| (Some(bones), windows)).collect(),
    false => vec![(None, node.parse()?)],
})));
written_as!(Contacts: Windows, Entries<Windows>);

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
written_as!(GroundVelocity: "auto", [MetresPerSecond; 3]);

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Per {
    #[default]
    Contact,
    Frame,
}

#[derive(Clone, Copy)]
struct Slide {
    metres: f64,
    /// From where the foot should be.
    drift: DVec2,
    bone: usize,
    sample: usize,
    /// It is measured on the stillest bone of each step, and not on `bone` throughout.
    rolls: bool,
}

impl FootSlip {
    /// The bones that `contacts` has windows for.
    fn keyed(&self, run: &Recording) -> Vec<usize> {
        let named = self.contacts.iter().flat_map(|contacts| &contacts.0).filter_map(|(pattern, _)| pattern.as_ref());
        named.flat_map(|pattern| selector::matching(pattern, &run.trace.bone_names())).collect()
    }

    fn given<'a>(contacts: &Contacts, evidence: &Evidence, feet: &'a [Foot]) -> Result<Vec<Contact<'a>>, Refusal> {
        let run = evidence.run;
        let mut found = Vec::new();
        for (pattern, windows) in &contacts.0 {
            let matched = pattern.as_ref().map(|pattern| selector::matching(pattern, &run.trace.bone_names()));
            let wanted = |bone: &&usize| matched.as_ref().is_none_or(|bones| bones.contains(bone));
            let standing: Vec<_> = feet.iter().filter_map(|foot| Some((foot, *foot.iter().find(wanted)?))).collect();
            if let Some(pattern) = pattern.as_ref().filter(|_| standing.is_empty()) {
                return Err(Refusal::no_evidence(format!(
                    "`contacts` names `{}`, which is none of the feet",
                    pattern.value
                )));
            }
            for window in evidence.windows(windows)? {
                let samples = run.samples_in(window);
                if samples.len() < 2 {
                    return Err(Refusal::no_evidence(
                        "a window in `contacts` holds fewer than two of the run's samples",
                    ));
                }
                found.extend(standing.iter().map(|&(foot, bone)| Contact {
                    foot,
                    bone,
                    samples: samples.clone(),
                    dip: false,
                }));
            }
        }
        Ok(found)
    }

    fn detector(&self, run: &Recording) -> Result<Detector, Refusal> {
        let band = self.height.map(|height| run.resolve(height.0)).transpose()?;
        Ok(Detector { ground: self.ground.map(f64::from), band, guessed: feet::are_guessed(run, self.bones.as_ref()) })
    }

    /// How far the stillest of these bones has slid, at each sample of a contact but its first.
    fn slides(
        &self,
        run: &Recording,
        contact: &Contact,
        bones: &[usize],
        ground: DVec2,
    ) -> impl Iterator<Item = Slide> {
        let over_ground = move |sample: usize, bone: usize| {
            run.trace.position(sample, bone).xz() - ground * run.trace.times()[sample]
        };
        contact.samples.clone().skip(1).scan(DVec2::ZERO, move |drift, sample| {
            let steps = bones.iter().map(|&bone| (over_ground(sample, bone) - over_ground(sample - 1, bone), bone));
            let (step, bone) = steps.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
            *drift = if self.per == Per::Frame { step } else { *drift + step };
            Some(Slide { metres: drift.length(), drift: *drift, bone, sample, rolls: bones.len() > 1 })
        })
    }

    /// The furthest that any planted foot has slid, at each sample at which one is planted.
    fn series(&self, evidence: &Evidence, worst_of_each: &[(&Contact, Slide)], ground: DVec2) -> Series {
        let mut series = evidence.series(Course::Worst);
        for (contact, worst) in worst_of_each.iter().filter(|_| evidence.illustrates) {
            let bones = if worst.rolls { contact.foot } else { std::slice::from_ref(&worst.bone) };
            series.raise(contact.samples.start, 0.0);
            for slide in self.slides(evidence.run, contact, bones, ground) {
                series.raise(slide.sample, slide.metres);
            }
        }
        series
    }

    /// A foot slides as little as its stillest bone, on which it may pivot; or, if that is less, as
    /// the stillest bone of each step, since it may roll from heel to toe.
    fn slide(&self, run: &Recording, contact: &Contact, ground: DVec2) -> Option<Slide> {
        let of_bones = |bones: &[usize]| {
            let slides = self.slides(run, contact, bones, ground).map(|slide| (slide.metres, slide));
            slides.collect::<Largest<_>>().0.map(|(_, slide)| slide)
        };
        let one_bone = contact.foot.chunks(1).filter_map(of_bones).min_by(|a, b| a.metres.total_cmp(&b.metres))?;
        Some(of_bones(contact.foot).filter(|rolling| rolling.metres < 0.9 * one_bone.metres).unwrap_or(one_bone))
    }
}

/// The ground's velocity under a clip that plays in place. `None` unless the feet come back after
/// each stride, for otherwise a steady drift is a slide and not a treadmill.
fn treadmill(run: &Recording, contacts: &[Contact]) -> Option<DVec2> {
    let travel = |bone: usize, first: usize, end: usize| {
        let moved = run.trace.position(end - 1, bone) - run.trace.position(first, bone);
        (moved.xz(), run.trace.times()[end - 1] - run.trace.times()[first])
    };
    let travels: Vec<_> =
        contacts.iter().map(|contact| travel(contact.bone, contact.samples.start, contact.samples.end)).collect();
    let middle = |axis: usize| median(travels.iter().map(|(moved, seconds)| moved[axis] / seconds).collect());
    let velocity = DVec2::new(middle(0)?, middle(1)?);
    let stride = travels.iter().map(|(moved, _)| moved.length()).fold(0.0, f64::max);
    let comes_back = |contact: &Contact| {
        let (net, seconds) = travel(contact.bone, 0, run.trace.times().len());
        let belt = velocity.length() * seconds;
        net.length() < (0.25 * belt).max(1.5 * stride).min(0.8 * belt)
    };
    // A belt carries every foot. If one stands while another is drawn back, that is a drag.
    let rides = |foot: &Foot| {
        let mut own = contacts.iter().zip(&travels).filter(|(contact, _)| contact.foot == foot);
        own.any(|(_, (moved, seconds))| moved.dot(velocity) / seconds > 0.25 * velocity.length_squared())
    };
    (contacts.iter().any(comes_back) && contacts.iter().all(|contact| rides(contact.foot))).then_some(velocity)
}

impl ChoosesBones for FootSlip {
    fn bones_to_keep(&self, run: &Recording) -> Result<Vec<usize>, Refusal> {
        let mut bones = feet::read_for(run, self.bones.as_ref(), &self.keyed(run))?;
        bones.extend(self.on.as_ref().map(|on| run.bones(Some(on))).transpose()?.into_iter().flatten());
        Ok(bones)
    }
}

impl Probe for FootSlip {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.001))),
            catches: &[(Flaw::Slide, 1)],
            principle: Some("weight: a standing foot carries the body, and stays where it is put"),
            reads: Reads::Bones(self),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.contacts
            .iter()
            .flat_map(|contacts| &contacts.0)
            .try_for_each(|(_, windows)| marks.windows(windows).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let feet = feet::chosen(evidence.run, self.bones.as_ref(), &self.keyed(evidence.run))?;
        let carried = self.on.as_ref().map(|on| support::seen_from(evidence.run, on, &feet)).transpose()?;
        let in_world = evidence.run;
        let evidence = &Evidence { run: carried.as_ref().unwrap_or(evidence.run), ..*evidence };
        let run = evidence.run;
        let contacts = match &self.contacts {
            Some(contacts) => Self::given(contacts, evidence, &feet)?,
            None => self.detector(run)?.contacts(run, &feet)?,
        };
        let treadmill = treadmill(run, &contacts);
        let judged_parts = contacts.iter().flat_map(|contact| {
            let whole = &contact.samples;
            let parts = evidence.stretches().map(|judged| judged.start.max(whole.start)..judged.end.min(whole.end));
            parts.filter(|part| part.len() >= 2).map(|samples| Contact { samples, ..*contact })
        });
        let contacts: Vec<_> = judged_parts.collect();
        let ground = match self.velocity {
            None => DVec2::ZERO,
            Some(GroundVelocity::Auto)
                if treadmill.is_some() && contacts.iter().all(|contact| contact.samples.len() < 3) =>
            {
                return Err(Refusal::no_evidence(
                    "each contact is a single step, which `auto` would explain away; raise `fps`",
                ));
            }
            Some(GroundVelocity::Auto) => treadmill.unwrap_or(DVec2::ZERO),
            Some(GroundVelocity::Given(velocity)) => velocity.xz(),
        };
        let slides: Vec<_> =
            contacts.iter().filter_map(|contact| Some((contact, self.slide(run, contact, ground)?))).collect();
        let mut violations = Violations::default();
        for (contact, slide) in slides.iter().filter(|(_, slide)| evidence.is_over(slide.metres)) {
            violations.add(&run.trace.bones[contact.foot[0]], run.times_of(&contact.samples), slide.metres);
        }
        let worst: Largest<_> = slides.iter().map(|entry| (entry.1.metres, entry)).collect();
        let (value, (contact, slide)) = worst.or_refuse("no foot is down for two samples in a row")?;
        let looks_in_place = treadmill.is_some_and(|velocity| {
            self.velocity.is_none() && self.slide(run, contact, velocity).is_some_and(|rest| rest.metres < value / 2.0)
        });
        let likely = match (looks_in_place, contact.dip) {
            (true, _) => "if the clip is meant to play in place, add `velocity: auto`",
            (_, true) => {
                "the foot only dips to the ground and never rests level on it; key it flat and still through its stance"
            }
            _ => {
                "the root and the standing foot move at different speeds, or one of them is eased; make both linear and equal"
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
        let mut seen = format!(
            "`{}` slides {}{} during a contact in {}",
            run.trace.bones[slide.bone],
            run.reported(Dimension::Length).show(value),
            if self.per == Per::Frame { " in one frame" } else { "" },
            run.frames(contact.samples.start, contact.samples.end - 1),
        );
        // The value is that of the foot's stillest joint, which may be far from the ground.
        let alone = Contact { foot: &vec![contact.bone], samples: contact.samples.clone(), ..**contact };
        if let Some(own) = self.slide(run, &alone, ground).filter(|own| own.metres > 1.2 * value) {
            let metres = run.reported(Dimension::Length).show(own.metres);
            seen += &format!("; `{}`, in the same foot, slides {metres}", run.trace.bones[own.bone]);
        }
        let illustration = evidence.illustrate(in_world, slide.sample, |sketch| {
            let [end, on_support] = [in_world, run].map(|run| *run.trace.world(slide.sample, slide.bone));
            let drift = DVec3::new(slide.drift.x, 0.0, slide.drift.y);
            let drift = if carried.is_some() { (end * on_support.inverse()).transform_vector3(drift) } else { drift };
            sketch.path_of(Point::origin(slide.bone), contact.samples.clone());
            sketch.gap(end.translation - drift, end.translation);
            sketch.moving_ground(ground);
            for (own, _) in &slides {
                sketch.span(
                    SpanKind::Contact,
                    Some(own.bone),
                    run.times_of(&own.samples),
                    std::ptr::eq(*own, *contact),
                );
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(slide.sample, Some(slide.bone))),
            seen,
            likely: Some(likely.to_owned()),
            breach: self.spin.and_then(|most| support::spin(run, &contacts, most.into(), &mut violations)),
            violations,
            series: self.series(evidence, &slides, ground),
            illustration,
            remarks: Remarks { is_rough: contact.dip, ..Remarks::default() },
            details: json!({
                "ground_velocity": [ground.x, 0.0, ground.y],
                "only_dips": contact.dip,
                "contacts": slides.iter().map(describe).collect::<Vec<_>>(),
            }),
            ..Measurement::default()
        })
    }
}
