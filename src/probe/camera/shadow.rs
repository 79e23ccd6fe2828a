//! The `shadow` probe.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::image::{Image, Paint};
use super::shot::{self, Rectangle};
use super::staging::WHOLE;
use crate::author::physics::Direction;
use crate::base::geometry::Shape;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, NonNegative, Pixels};
use crate::base::selector::Selector;
use crate::base::window::{Marks, Windows};
use crate::probe::body::figure::{self, Figure};
use crate::probe::body::ground::{Ground, GroundSpec};
use crate::probe::body::lowest_point::lowest;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, SpanKind, Violations, spans,
};
use crate::rig::PosedMesh;

/// The shadow lies this share of the camera's height above the ground, and so on top of a floor's own mesh.
const LIFT: f64 = 1e-4;

/// As a share of the subject's size: how near the ground it is at a contact that the case does not name.
const TOUCHING: f64 = 0.01;

/// Measures the least visible shadow, over the subject's area.
///
/// The default limit is at least 5%. The subject is projected along `light` onto the ground, and the pixels of that
/// which no mesh hides are counted. A tall subject's area counts only up to the square of its width. Without `during`
/// it judges the frames in which the subject is whole.
///
/// It also judges the gap, which is the rows from the subject's bottom to its shadow's top. That must be small at each
/// contact. It must be above zero at the subject's highest, if that is over its own size.
///
/// It cannot say how dark a render makes the shadow.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Shadow {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// The ground, as a height or the name of a collider. By default it is at height 0.
    ground: Option<GroundSpec>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The way that the light travels. The default is `-y`.
    light: Option<Direction>,
    /// The times or windows at which the subject and its shadow must meet. By default they are wherever the subject
    /// touches the ground.
    contacts: Option<Windows>,
    /// The widest gap allowed at a contact. The default is 2 px.
    gap: Option<NonNegative<Pixels>>,
}

impl Documented for Shadow {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { ball: { at: [0, 50cm, 0], mesh: { sphere: 20cm } } }",
        "  camera: { at: [0, 2, 4], look: ball, size: [320, 180] }",
        "schedule: { steps: 1 }",
        "expect: [shadow: { mesh: ball }]",
    ];
    const FAULT: [&str; 2] = ["[0, 2, 4]", "[0, 5, 0.01]"];
}

struct Sighting {
    sample: usize,
    is_whole: bool,
    /// Of the subject's lowest point, over the subject's size.
    clearance: f64,
    subject: usize,
    width: usize,
    shadow: usize,
    /// Rows from the subject's bottom to the shadow's top, if the shadow shows in the subject's columns.
    gap: Option<usize>,
}

impl Sighting {
    /// Height adds nothing to a shadow from overhead, so a tall subject counts only as a square of its width.
    fn share(&self) -> f64 {
        self.shadow as f64 / self.subject.min(self.width * self.width) as f64
    }
}

impl Shadow {
    /// `None` if the subject does not show.
    fn sight(
        &self,
        run: &Recording,
        sample: usize,
        figure: &Figure,
        ground: &Ground,
    ) -> Result<Option<Sighting>, Refusal> {
        let (view, floor) = (shot::view(run, sample)?, ground.at(sample));
        let Shape::Plane { point, normal } = floor else {
            return Err(Refusal::no_evidence("a shadow needs `ground` to be a plane"));
        };
        let light = self.light.map_or(DVec3::NEG_Y, |light| light.0);
        if light.dot(normal) > -1e-3 {
            return Err(Refusal::no_evidence(
                "the light does not shine on the ground; `light` is the way it travels, such as `-y`",
            ));
        }
        let meshes = figure::finite(run, sample, run.meshes_at(sample, |_| true)?)?;
        let own = || meshes.iter().filter(|mesh| figure.has(mesh.name));
        let Some(outline) = shot::outline(&view, own()) else { return Ok(None) };
        let eye_height = (view.from_world.inverse().translation - point).dot(normal);
        let fall = |vertex: &DVec3| {
            *vertex - light * (floor.gap_to(*vertex) / light.dot(normal)) + normal * (LIFT * eye_height)
        };
        let cast = own().map(|mesh| PosedMesh { vertices: mesh.vertices.iter().map(fall).collect(), ..*mesh });
        let shadows: Vec<_> = cast.take_while(|_| eye_height > 0.0).collect();
        let mut image =
            Image::of(&view, Some(shot::outline(&view, &shadows).into_iter().fold(outline, Rectangle::union)))?;
        for mesh in meshes.iter() {
            image.draw(mesh, if figure.has(mesh.name) { Paint::Subject } else { Paint::Other });
        }
        for shadow in shadows.iter() {
            image.draw(shadow, Paint::Shadow);
        }
        let subject = image.patch(Paint::Subject);
        let beneath = image.patch_in(Paint::Shadow, subject.columns);
        Ok((subject.area > 0).then(|| Sighting {
            sample,
            is_whole: outline.inside(view.size) >= WHOLE,
            clearance: lowest(own(), &floor).map_or(0.0, |(height, _)| height / figure::size(own())),
            subject: subject.area,
            width: subject.columns[1] - subject.columns[0],
            shadow: image.patch(Paint::Shadow).area,
            gap: (beneath.area > 0).then(|| beneath.rows[0].saturating_sub(subject.rows[1])),
        }))
    }

    fn contacts<'a>(&self, evidence: &Evidence, sightings: &'a [Sighting]) -> Result<Vec<&'a Sighting>, Refusal> {
        let Some(windows) = &self.contacts else {
            return Ok(sightings.iter().filter(|sighting| sighting.clearance <= TOUCHING).collect());
        };
        let mut contacts = Vec::new();
        for window in evidence.windows(windows)? {
            let (samples, found) = (evidence.run.samples_in(window), contacts.len());
            contacts.extend(sightings.iter().filter(|sighting| samples.contains(&sighting.sample)));
            if contacts.len() == found {
                return Err(Refusal::no_evidence("one of `contacts` has no judged sample in which the subject shows"));
            }
        }
        Ok(contacts)
    }
}

impl Probe for Shadow {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(0.05))),
            principle: Some(
                "height and contact read from the shadow: apart from the subject in the air, and meeting it on the ground",
            ),
            fix: Some(
                "light from overhead, raise the camera so that it sees the floor, and bring each contact down to the ground",
            ),
            is_of_image: true,
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.contacts.iter().try_for_each(|contacts| marks.windows(contacts).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let figure = Figure::choose(run, self.mesh.as_ref())?;
        let ground = Ground::of(run, self.ground.as_ref(), self.space)?;
        let sight = |&sample: &usize| self.sight(run, sample, &figure, &ground).transpose();
        let sightings = evidence.judged.iter().filter_map(sight).collect::<Result<Vec<_>, _>>()?;
        // The shadow of a subject that is coming in or going out may not be in the image yet.
        let judged = || sightings.iter().filter(|sighting| sighting.is_whole || evidence.chosen);
        let faintest = judged().map(|sighting| (-sighting.share(), sighting)).collect::<Largest<_>>();
        let (_, worst) =
            faintest.or_refuse("the camera never sees the whole subject; choose frames that show it with `during`")?;
        let is_faint = |sighting: &&Sighting| evidence.min.is_some_and(|min| sighting.share() < min);
        let faint: Vec<_> = judged().filter(is_faint).map(|sighting| sighting.sample).collect();
        let contacts = self.contacts(evidence, &sightings)?;
        let gaps = contacts.iter().filter_map(|contact| Some((contact.gap? as f64, contact.sample)));
        let widest = gaps.collect::<Largest<_>>().0;
        let highest =
            judged().map(|sighting| (sighting.clearance, sighting)).collect::<Largest<_>>().0.map(|top| top.1);
        let (title, allowed) = (figure.title(), self.gap.map_or(2.0, f64::from));
        let mut violations = Violations::default();
        for sighting in judged().filter(is_faint) {
            violations.add_sample(run, "", sighting.sample, -sighting.share());
        }
        for contact in &contacts {
            if let Some(gap) = contact.gap.map(|gap| gap as f64).filter(|&gap| gap > allowed) {
                violations.add_breach("gap", "", [run.trace.times()[contact.sample]; 2], gap);
            }
        }
        let apart = widest.filter(|&(gap, _)| gap > allowed).map(|(gap, sample)| {
            format!("{title} is {gap} px above its shadow at the contact on frame {}", run.frame(sample))
        });
        let unread = highest.filter(|top| top.clearance >= 1.0 && top.gap == Some(0)).map(|top| {
            violations.add_breach("touch", "", [run.trace.times()[top.sample]; 2], 1.0);
            format!("{title} seems to touch its shadow at frame {}, where it is highest", run.frame(top.sample))
        });
        let mut seen = format!(
            "{title} shows {} pixels and its shadow {} at frame {}",
            worst.subject,
            worst.shadow,
            run.frame(worst.sample)
        );
        if faint.len() > 1 {
            seen += &format!("; too little shadow shows on {}", spans::in_words(run, &faint));
        }
        let illustration = evidence.illustrate(run, worst.sample, |sketch| {
            shot::sketch(sketch, &figure);
            sketch.reference(Form::Shape(ground.at(worst.sample)));
            sketch.spans(SpanKind::Touch, &contacts.iter().map(|contact| contact.sample).collect::<Vec<_>>());
        });
        Ok(Measurement {
            value: worst.share(),
            at: Some(run.spot(worst.sample, None)),
            seen,
            breach: apart.or(unread),
            violations,
            series: evidence.series_of(Course::Worst, judged().map(|sighting| (sighting.sample, sighting.share()))),
            illustration,
            details: json!({
                "subject": worst.subject,
                "shadow": worst.shadow,
                "contacts": contacts.len(),
                "gap_at_contact": widest.map(|(gap, _)| gap),
                "gap_at_highest": highest.and_then(|top| top.gap),
                "too_little": spans::frame_ranges(run, &faint),
            }),
            ..Measurement::default()
        })
    }
}
