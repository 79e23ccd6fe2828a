//! The `visible` probe.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::image::{Image, Paint, Patch};
use super::shot;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::probe::body::figure::{self, Figure};
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, Values, Violations, spans,
};

/// Measures the fewest pixels of the subject that show.
///
/// The default limit is at least 1 px, or at least 50% with `of: share`. With `max` alone, the value is the most that
/// shows.
///
/// A pixel shows if the subject is the nearest mesh at its centre. Frames before the subject first enters the image are
/// judged only under `during`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Visible {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// The meshes that can hide the subject. By default they are all.
    occluders: Option<Selector>,
    /// What is measured: `area`, which is the default, `width`, `height`, or the `share` of what the subject would
    /// cover with nothing in the way.
    of: Of,
}

impl Documented for Visible {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Pixels, Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { ball: { mesh: { sphere: 20cm } }, wall: { at: [2m, 0, 1m], mesh: { box: [1, 1, 0.1] } } }",
        "  camera: { at: [0, 0, 4m], look: ball, size: [320, 180] }",
        "schedule: { steps: 1 }",
        "expect: [visible: { mesh: ball }]",
    ];
    const FAULT: [&str; 2] = ["2m", "0m"];
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Of {
    #[default]
    Area,
    Width,
    Height,
    /// Of the pixels that it would cover with nothing in the way.
    Share,
}

struct Sighting {
    sample: usize,
    patch: Patch,
    unhidden: usize,
}

impl Sighting {
    fn of(run: &Recording, sample: usize, subject: &Figure, occluders: Option<&Figure>) -> Result<Self, Refusal> {
        let view = shot::view(run, sample)?;
        let wanted = |name: &str| subject.has(name) || occluders.is_none_or(|occluders| occluders.has(name));
        let meshes = figure::finite(run, sample, run.meshes_at(sample, wanted)?)?;
        let own = || meshes.iter().filter(|mesh| subject.has(mesh.name));
        let outline = shot::outline(&view, own());
        let mut image = Image::of(&view, outline)?;
        for mesh in own() {
            image.draw(mesh, Paint::Subject);
        }
        let alone = image.patch(Paint::Subject);
        if own().count() == meshes.len() {
            return Ok(Self { sample, patch: alone, unhidden: alone.area });
        }
        // All are drawn again in their order, which decides between level surfaces.
        for mesh in meshes.iter() {
            image.draw(mesh, if subject.has(mesh.name) { Paint::Subject } else { Paint::Other });
        }
        Ok(Self { sample, patch: image.patch(Paint::Subject), unhidden: alone.area })
    }

    fn amount(&self, of: Of) -> f64 {
        let Patch { area, columns, rows } = self.patch;
        match of {
            Of::Area => area as f64,
            Of::Width => (columns[1] - columns[0]) as f64,
            Of::Height => (rows[1] - rows[0]) as f64,
            Of::Share => area as f64 / self.unhidden.max(1) as f64,
        }
    }
}

impl Probe for Visible {
    fn describe(&self) -> Descriptor<'_> {
        let dimension = if self.of == Of::Share { Dimension::Ratio } else { Dimension::Pixels };
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(if self.of == Of::Share { 0.5 } else { 1.0 }))),
            values: if self.of == Of::Share { Values::Shares } else { Values::Unsigned },
            principle: Some("staging: what the camera does not see does not happen"),
            fix: Some("move the camera, the subject or what hides it; leave out a meant exit with `except`"),
            is_of_image: true,
            ..Descriptor::of(dimension)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let subject = Figure::choose(run, self.mesh.as_ref())?;
        let occluders = self.occluders.as_ref().map(|chosen| Figure::choose(run, Some(chosen))).transpose()?;
        let sight = |&sample: &usize| Sighting::of(run, sample, &subject, occluders.as_ref());
        let sightings = evidence.judged.iter().map(sight).collect::<Result<Vec<_>, _>>()?;
        // A subject may start off screen. A case that names its frames means all of them.
        let entry = sightings.iter().position(|sighting| sighting.unhidden > 0).filter(|_| !evidence.chosen);
        let sightings = &sightings[entry.unwrap_or(0)..];
        let sign = if evidence.min.is_none() && evidence.max.is_some() { 1.0 } else { -1.0 };
        let amounts = sightings.iter().map(|sighting| (sign * sighting.amount(self.of), sighting));
        let (_, worst) = amounts.collect::<Largest<_>>().or_refuse("no sample is judged")?;
        let (value, Patch { area, columns, rows }) = (worst.amount(self.of), worst.patch);
        let is_short = |sighting: &&Sighting| evidence.min.is_some_and(|min| sighting.amount(self.of) < min);
        let short: Vec<_> = sightings.iter().filter(is_short).map(|sighting| sighting.sample).collect();
        let mut violations = Violations::default();
        for sighting in sightings {
            if let Some(size) = evidence.past_limits(sighting.amount(self.of)) {
                violations.add_sample(run, "", sighting.sample, size);
            }
        }
        let [width, height] = [columns, rows].map(|[first, end]| end - first);
        let sight = match (area, worst.unhidden) {
            (_, 0) => "covers no pixel of the image".to_owned(),
            (0, _) => "is wholly hidden by other meshes".to_owned(),
            (area, unhidden) => format!("shows {area} of its {unhidden} pixels, {width} wide and {height} high,"),
        };
        let mut seen = format!("{} {sight} at frame {}", subject.title(), run.frame(worst.sample));
        if short.len() > 1 {
            seen += &format!("; too little shows on {}", spans::in_words(run, &short));
        }
        Ok(Measurement {
            value,
            at: Some(run.spot(worst.sample, None)),
            seen,
            violations,
            series: evidence
                .series_of(Course::Worst, sightings.iter().map(|sighting| (sighting.sample, sighting.amount(self.of)))),
            illustration: evidence.illustrate(run, worst.sample, |sketch| shot::sketch(sketch, &subject)),
            details: json!({
                "area": area,
                "width": width,
                "height": height,
                "unhidden": worst.unhidden,
                "most": sightings.iter().map(|sighting| sighting.amount(self.of)).fold(value, f64::max),
                "too_little": spans::frame_ranges(run, &short),
            }),
            ..Measurement::default()
        })
    }
}
