//! The `staging` probe.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::shot::{self, Rectangle};
use crate::base::maths::median;
use crate::base::quantity::{Amount, Dimension, Ratio, Share};
use crate::base::selector::Selector;
use crate::base::yaml::OneOrMany;
use crate::probe::body::figure::Figure;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Limiting, Limits, Measurement, Probe, Recording, Refusal,
    Violations, spans,
};

/// The share of its box that must be in the image for the subject to be whole.
pub const WHOLE: f64 = 0.999;

/// The other two suit only some shots.
const USUAL_FLAGS: [Flag; 4] = [Flag::ActionSmall, Flag::EndCut, Flag::EndNearEdge, Flag::CutAfterEntry];

/// Measures the subject's median height in the image.
///
/// The default limit is at least 12%, and the probe also fails if one of its `flags` is raised. It judges the box round
/// the subject, so it cannot see what hides the subject; `visible` can.
///
/// Four flags are on by default. `action_small` is raised if all the action spans under `fill` of both the width and
/// the height. `end_cut` is raised if an edge cuts the last pose, but for a close-up that is larger than the image and
/// never whole. `end_near_edge` is raised if the last pose is within `margin` of any edge. `cut_after_entry` is raised
/// if an edge cuts the subject after it was whole.
///
/// Two are off by default. `top_empty` is raised if over `top` of the height stays empty above the subject. `no_entry`
/// is raised if the subject is whole on the first frame.
#[derive(Deserialize, JsonSchema)]
pub struct Staging {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// The faults to look for besides the subject's size. By default they are all but `top_empty` and `no_entry`.
    flags: Option<OneOrMany<Flag>>,
    /// The share of the image that `action_small` asks for. The default is 50%.
    fill: Option<Ratio>,
    /// The share of the height that `top_empty` allows. The default is 30%.
    top: Option<Share>,
    /// The share of the width that `end_near_edge` asks for. The default is 3%.
    margin: Option<Ratio>,
}

impl Documented for Staging {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig:",
        "  bones: { ball: { mesh: { sphere: 1m } } }",
        "  camera: { at: [0, 0, 5m], look: ball }",
        "schedule: { steps: 1 }",
        "expect: [staging: { mesh: ball }]",
    ];
    const FAULT: [&str; 2] = ["5m", "50m"];
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Flag {
    ActionSmall,
    TopEmpty,
    NoEntry,
    EndCut,
    EndNearEdge,
    CutAfterEntry,
}

struct Framing {
    sample: usize,
    outline: Option<Rectangle>,
    inside: f64,
}

struct Shot<'a> {
    image: DVec2,
    first: &'a Framing,
    last: &'a Framing,
    /// Round all of the action, in shares of the image.
    action: Rectangle,
    first_whole: Option<usize>,
    /// The samples after that in which it is not whole.
    cut: Vec<usize>,
}

impl Shot<'_> {
    /// From the last box to the left, top, right and bottom of the image, in pixels.
    fn end_gaps(&self) -> Option<[f64; 4]> {
        self.last
            .outline
            .map(|Rectangle { least, most }| [least.x, least.y, self.image.x - most.x, self.image.y - most.y])
    }

    /// As a share of the image's width, whichever edge is nearest.
    fn end_margin(&self) -> Option<f64> {
        self.end_gaps()?.into_iter().reduce(f64::min).map(|gap| gap / self.image.x)
    }

    /// A subject that is never whole, and ends larger than the image, is meant to be cut.
    fn is_close_up(&self) -> bool {
        self.first_whole.is_none()
            && self.last.inside > 0.0
            && self.last.outline.is_some_and(|outline| outline.size().cmpgt(self.image).any())
    }
}

impl Staging {
    /// What is seen, if the shot has this fault.
    fn raised(&self, flag: Flag, shot: &Shot, run: &Recording) -> Option<String> {
        let share = |share: f64| Dimension::Ratio.show(share);
        let limit = |given: Option<Ratio>, default: f64| given.map_or(default, f64::from);
        let (action, end) = (shot.action, run.frame(shot.last.sample));
        match flag {
            Flag::ActionSmall => (action.size().max_element() < limit(self.fill, 0.5)).then(|| {
                format!("the action covers only {} by {} of the image", share(action.size().x), share(action.size().y))
            }),
            Flag::TopEmpty => (action.least.y > self.top.map_or(0.3, f64::from))
                .then(|| format!("the top {} of the image stays empty", share(action.least.y))),
            Flag::NoEntry => (shot.first.inside >= WHOLE)
                .then(|| format!("it does not enter: it is whole at frame {}", run.frame(shot.first.sample))),
            Flag::EndCut => (shot.last.inside < WHOLE && !shot.is_close_up())
                .then(|| format!("only {} of its last pose is in the image, at frame {end}", share(shot.last.inside))),
            Flag::EndNearEdge => shot
                .end_margin()
                .filter(|&margin| shot.last.inside >= WHOLE && margin < limit(self.margin, 0.03))
                .map(|margin| format!("it ends {} of the image's width from an edge, at frame {end}", share(margin))),
            Flag::CutAfterEntry => (!shot.cut.is_empty())
                .then(|| format!("once it is whole, an edge cuts it on {}", spans::in_words(run, &shot.cut))),
        }
    }
}

impl Probe for Staging {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_least(Amount::Fixed(0.12))),
            principle: Some("staging: the eye finds the subject at once, and the frame holds its action"),
            fix: Some(
                "frame the whole action, closer or wider, and leave room round the last pose; drop from `flags` what is meant",
            ),
            is_of_image: true,
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence @ &Evidence { run, judged, .. }: &Evidence) -> Result<Measurement, Refusal> {
        let (image, figure) = (shot::view(run, judged[0])?.size, Figure::choose(run, self.mesh.as_ref())?);
        let frame = |&sample: &usize| {
            let outline = shot::outline(&shot::view(run, sample)?, &figure.at(sample)?);
            Ok(Framing { sample, outline, inside: outline.map_or(0.0, |outline| outline.inside(image)) })
        };
        let framings = judged.iter().map(frame).collect::<Result<Vec<_>, Refusal>>()?;
        let (first, last) = (&framings[0], &framings[framings.len() - 1]);
        let (title, frames) = (figure.title(), run.frames(first.sample, last.sample));
        let shown = || {
            framings
                .iter()
                .filter(|framing| framing.inside > 0.0)
                .filter_map(|framing| Some((framing.sample, framing.outline?)))
        };
        let heights = || shown().map(|(sample, outline)| (sample, outline.size().y / image.y));
        let sizes: Vec<_> = heights().map(|(_, height)| height).collect();
        let illustration = |sample: usize| evidence.illustrate(run, sample, |sketch| shot::sketch(sketch, &figure));
        let Some((size, action)) =
            median(sizes.clone()).zip(shown().map(|(_, outline)| outline).reduce(Rectangle::union))
        else {
            return Ok(Measurement {
                seen: format!("{title} is outside the image on {frames}"),
                breach: Some("the camera never sees the subject".to_owned()),
                illustration: illustration(last.sample),
                details: json!({ "entry": "off-screen", "last_box": last.outline.map(Rectangle::sides) }),
                ..Measurement::default()
            });
        };
        let Rectangle { least, most } = action.within(image);
        let entered = framings.iter().skip_while(|framing| framing.inside < WHOLE);
        let shot = Shot {
            image,
            first,
            last,
            action: Rectangle { least: least / image, most: most / image },
            first_whole: entered.clone().next().map(|framing| framing.sample),
            cut: entered.filter(|framing| framing.inside < WHOLE).map(|framing| framing.sample).collect(),
        };
        let wanted = self.flags.as_ref().map_or(&USUAL_FLAGS[..], |flags| &flags.0);
        let (flags, notes): (Vec<Flag>, Vec<_>) =
            wanted.iter().filter_map(|&flag| Some((flag, self.raised(flag, &shot, run)?))).unzip();
        let [smallest, largest] = [f64::min, f64::max].map(|pick| sizes.iter().copied().fold(size, pick));
        let word = |flag: &Flag| json!(flag).as_str().unwrap_or_default().to_owned();
        let note = |(flag, note): (&Flag, &String)| format!("{note} (`{}`)", word(flag));
        let mut violations = Violations::default();
        for flag in &flags {
            let times = match flag {
                Flag::CutAfterEntry => spans::unbroken(&shot.cut).map(|cut| run.times_of(&cut)).collect(),
                _ => vec![evidence.judged_times()],
            };
            for times in times {
                violations.add_breach(&word(flag), "", times, 1.0);
            }
        }
        Ok(Measurement {
            value: size,
            at: shot.cut.first().map(|&sample| run.spot(sample, None)),
            seen: format!("{title} is typically {} of the image's height on {frames}", Dimension::Ratio.show(size)),
            breach: (!notes.is_empty()).then(|| flags.iter().zip(&notes).map(note).collect::<Vec<_>>().join("; ")),
            violations,
            series: evidence.series_of(Course::Median, heights()),
            illustration: illustration(shot.cut.first().copied().unwrap_or(last.sample)),
            details: json!({
                "smallest": smallest,
                "largest": largest,
                "action_box": shot.action.sides(),
                "entry": if first.inside >= WHOLE { "in frame" } else if first.inside > 0.0 { "partial" } else { "off-screen" },
                "first_whole": shot.first_whole.map(|sample| run.frame(sample)),
                "cut": spans::frame_ranges(run, &shot.cut),
                "last_box": last.outline.map(Rectangle::sides),
                "last_inside": last.inside,
                "end_gaps": shot.end_gaps(),
                "end_margin": shot.end_margin(),
                "flags": flags,
            }),
            ..Measurement::default()
        })
    }
}
