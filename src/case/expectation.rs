//! One item of `expect`: a probe, with the keys that every probe takes.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::library::{Found, Library};
use super::setup::{Setup, WrittenSetup};
use super::versus::Versus;
use crate::base::mistake::{Mistake, Mistakes};
use crate::base::quantity::{Amount, Dimension, Distance, Ratio, written_in};
use crate::base::schema::{self, described};
use crate::base::selector::Selector;
use crate::base::window::{Marks, Window, Windows};
use crate::base::yaml::{Kind, Node, Origin, Placed, keys_of};
use crate::probe::{Descriptor, Documented, Family, Limiting, Limits, Need, Probe, Reads, Values};

pub const SNAPSHOT: &str = "snapshot";
const LIMIT_KEYS: [&str; 3] = ["max", "min", "versus"];

pub struct Expectation {
    /// The last part of the test's name.
    pub name: String,
    /// The probe's own name.
    pub kind: String,
    pub origin: Origin,
    pub during: Option<Vec<Window>>,
    pub except: Vec<Window>,
    /// A control: it passes only by measuring a violation.
    pub fails: bool,
    pub check: Check,
}

pub enum Check {
    Measure(Measure),
    Snapshot(SnapshotSpec),
}

impl Check {
    pub fn measure(&self) -> Option<&Measure> {
        if let Self::Measure(measure) = self { Some(measure) } else { None }
    }

    pub fn reads_motion(&self) -> bool {
        !matches!(self.reads(), Reads::Rig)
    }

    pub fn reads(&self) -> Reads<'_> {
        self.measure().map_or(Reads::Passes, |measure| measure.probe.describe().reads)
    }
}

pub struct Measure {
    pub probe: Box<dyn Probe>,
    pub limits: Limits<Amount>,
    /// The run that the probe asked to compare with.
    pub variant: Option<Box<Setup>>,
    pub versus: Option<Box<Versus>>,
}

/// Measures the largest change from the stored snapshot.
///
/// The default limit is 0.1 mm, and the probe takes `within` in place of `max`, `min` and `versus`. It fails when any
/// bone at any sample is further than that from where it was, measured as `matches` measures it. A smaller change
/// neither fails nor rewrites anything. A missing snapshot fails, and so does a change in the bones or the sample
/// times.
///
/// It shows only that nothing changed, and not that the motion is right.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SnapshotSpec {
    /// The bones to keep. By default they are all.
    pub bones: Option<Selector>,
    /// The largest change allowed, which is judged to within 3% of itself. The default is 0.1 mm.
    pub within: Option<Placed<Distance>>,
    /// The largest change allowed in a morph weight. The default is 0.001.
    pub channel_within: Option<Placed<Ratio>>,
    /// Whether to keep digests of every bit, in place of a tolerance. The default is `false`.
    pub exact: bool,
}

impl Documented for SnapshotSpec {
    const FAMILY: Family = Family::Snapshots;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &["rig: { generate: walk, step: 60cm }", "expect: [snapshot]"];
    const FAULT: [&str; 2] = ["60cm", "61cm"];
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Common {
    /// The last part of the test's name. By default it is the probe's, so a repeated probe needs one.
    name: Option<Placed<String>>,
    /// The windows to judge. By default the whole run is judged.
    during: Option<Windows>,
    /// The windows to leave out.
    except: Option<Windows>,
    /// If this is `true`, the test is a control, which passes only by measuring a violation.
    fails: bool,
}

/// The schema of the keys that every probe takes.
pub fn common_keys(generator: &mut SchemaGenerator) -> Schema {
    Common::json_schema(generator)
}

/// The schema of the keys that limit a value of one of these dimensions.
pub fn limit_keys(dimensions: &[Dimension], generator: &mut SchemaGenerator) -> Schema {
    let versus = generator.subschema_for::<super::versus::Keys>();
    schema::map([
        (
            "max",
            described(Amount::schema(dimensions), "The most that the value may be. It replaces the default limit."),
        ),
        (
            "min",
            described(Amount::schema(dimensions), "The least that the value may be. It replaces the default limit."),
        ),
        ("versus", described(versus, "Limits the value by its value in a variant run.")),
    ])
}

impl Expectation {
    /// `base` is the run that a variant is laid over, if that is sound.
    pub(super) fn read(
        item: &Node,
        base: Option<&WrittenSetup>,
        marks: &Marks,
        library: &Library,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let mut expectation = mistakes.note(Self::read_own_keys(item, marks, library))?;
        if let (Check::Measure(measure), Some(base)) = (&mut expectation.check, base) {
            let variant_of = |base: &WrittenSetup, mistakes: &mut Mistakes| {
                let Need::Variant(overlay) = measure.probe.describe().need else { return None };
                mistakes.note(base.overlaid(&overlay))?.check(marks, library, mistakes)
            };
            measure.variant = variant_of(base, mistakes).map(Box::new);
            if let Some(versus) = &mut measure.versus {
                let written = mistakes.note(base.overlaid(&versus.overlay))?;
                versus.setups = Some((written.check(marks, library, mistakes)?, variant_of(&written, mistakes)));
            }
        }
        Some(expectation)
    }

    pub fn is_snapshot(&self) -> bool {
        matches!(self.check, Check::Snapshot(_))
    }

    pub(super) fn check_for_population(&self) -> Result<(), Mistake> {
        match &self.check {
            Check::Snapshot(spec) if !spec.exact => {
                Err(Mistake::new("a generated population's snapshot must be exact")
                    .at(&self.origin)
                    .help("write `snapshot: {exact: true}`"))
            }
            _ => Ok(()),
        }
    }

    pub fn is_windowed(&self) -> bool {
        self.during.is_some() || !self.except.is_empty()
    }

    fn read_own_keys(item: &Node, marks: &Marks, library: &Library) -> Result<Self, Mistake> {
        let (title, arguments) = split(item)?;
        let wanted = title.text()?;
        let check = match library.find(wanted)? {
            Some(found) => Check::Measure(Measure::read(instantiate(&found, title, &arguments)?, &arguments, marks)?),
            None if wanted == SNAPSHOT => Check::Snapshot(SnapshotSpec::read(&arguments)?),
            None => return Err(Mistake::unknown("probe", wanted, library.names().chain([SNAPSHOT])).at(&title.origin)),
        };
        let window = ["during", "except"].iter().find_map(|key| arguments.entry(key));
        if let Some((key, _)) = window.filter(|_| !check.reads_motion()) {
            return Err(key.mistake("this probe does not read the run's samples, so it takes no window"));
        }
        let Common { name, during, except, fails } =
            arguments.filtered(|key| keys_of::<Common>().contains(&key)).parse()?;
        if let Some(name) =
            name.as_ref().filter(|name| name.is_empty() || name.contains(char::is_control) || name.contains("::"))
        {
            return Err(name.mistake("a `name` is one line of text without `::`"));
        }
        Ok(Self {
            name: name.map_or_else(|| wanted.to_owned(), |name| name.value),
            kind: wanted.to_owned(),
            origin: title.origin.clone(),
            during: during.map(|windows| marks.windows(&windows)).transpose()?,
            except: except.map(|windows| marks.windows(&windows)).transpose()?.unwrap_or_default(),
            fails,
            check,
        })
    }
}

/// The probe's name and its arguments, from `finite`, `finite: {…}` or `assert: CLAIM`.
fn split(item: &Node) -> Result<(&Node, Node), Mistake> {
    match &item.kind {
        Kind::Scalar(_) => Ok((item, item.with(Kind::Null))),
        Kind::Map(entries) if entries.len() == 1 => Ok(match &entries[0] {
            (title, claim) if title.as_text() == Some("assert") && claim.as_text().is_some() => {
                (title, claim.with_entries([(title.with_text("that"), claim.clone())]))
            }
            (title, arguments) => (title, arguments.clone()),
        }),
        Kind::Map(entries) if entries.len() > 1 => Err(entries[1]
            .0
            .mistake("each item of `expect` is one probe")
            .help("start another probe with `- `, or indent an argument further than its probe")),
        _ => Err(item.expected("a probe")),
    }
}

/// The probe's own arguments, once every key has been found to be one of those or a shared one.
fn own_arguments(arguments: &Node, own: &[&str], shared: &[&str]) -> Result<Node, Mistake> {
    arguments.check_keys(&[own, shared, keys_of::<Common>()].concat())?;
    Ok(arguments.filtered(|key| own.contains(&key)))
}

fn instantiate(found: &Found, title: &Node, arguments: &Node) -> Result<Box<dyn Probe>, Mistake> {
    let definition = match found {
        Found::Compiled(kind) => return (kind.read)(&own_arguments(arguments, (kind.keys)(), &LIMIT_KEYS)?),
        Found::Defined(definition) => definition,
    };
    if let Some(taken) =
        definition.parameters().find(|name| [&LIMIT_KEYS, keys_of::<Common>()].concat().contains(&name.as_str()))
    {
        return Err(
            taken.mistake(format!("every probe has `{}` already; call the parameter something else", taken.value))
        );
    }
    definition.instantiate(title, &own_arguments(arguments, &definition.keys(), &LIMIT_KEYS)?)
}

impl Measure {
    fn read(probe: Box<dyn Probe>, arguments: &Node, marks: &Marks) -> Result<Self, Mistake> {
        probe.validate(marks).map_err(|mistake| mistake.at(&arguments.origin))?;
        let Descriptor { dimension, limits: limiting, values, .. } = probe.describe();
        if let Some((key, _)) =
            LIMIT_KEYS.iter().find_map(|key| arguments.entry(key)).filter(|_| matches!(limiting, Limiting::Fixed(_)))
        {
            return Err(key.mistake("this probe's limits are fixed by its policy"));
        }
        let [max, min] =
            ["max", "min"].map(|key| arguments.get(key).map(|node| Amount::read(node, dimension)).transpose());
        let given = Limits { max: max?, min: min? };
        let crossed = given.min.zip(given.max).is_some_and(|(min, max)| {
            std::mem::discriminant(&min) == std::mem::discriminant(&max) && min.number() > max.number()
        });
        let below_zero = given.max.is_some_and(|max| max.number() < 0.0) && values != Values::Signed;
        if let Some(max) = arguments.get("max").filter(|_| crossed || below_zero) {
            return Err(max.mistake("no value can be within these limits"));
        }
        let is_slip = |max: &&Node| values == Values::Shares && written_in(max, "").is_some_and(|number| number > 1.0);
        if let Some(max) = arguments.get("max").filter(is_slip) {
            let percent = format!("a bare number is a factor; write `{}%`", max.text()?);
            return Err(max.mistake("this value is never over 100%, so it cannot break this limit").help(percent));
        }
        let within = arguments.entry("within").filter(|_| matches!(limiting, Limiting::Within(_)));
        if let Some((key, _)) = within.filter(|_| !given.is_none()) {
            return Err(key.mistake("`within` is this probe's `max`; give `within`, or `max` and `min`"));
        }
        let versus = arguments.get("versus").map(|versus| Versus::read(versus, dimension)).transpose()?.map(Box::new);
        let unlimited = given.is_none() && versus.is_none();
        if unlimited && matches!(limiting, Limiting::Required) {
            return Err(arguments.mistake("this probe has no default limit; give `max`, `min` or `versus`"));
        }
        let keeps_default = unlimited || given.is_none() && within.is_some();
        Ok(Self { limits: if keeps_default { limiting.usual() } else { given }, probe, variant: None, versus })
    }
}

impl SnapshotSpec {
    fn read(arguments: &Node) -> Result<Self, Mistake> {
        let spec: Self = own_arguments(arguments, keys_of::<Self>(), &[])?.parse()?;
        let within = spec.within.as_ref().map(|within| (within.0.number(), &within.origin));
        let channel_within = spec.channel_within.as_ref().map(|within| (within.0, &within.origin));
        for (tolerance, origin) in within.into_iter().chain(channel_within) {
            if spec.exact {
                return Err(Mistake::new("an exact snapshot has no tolerance").at(origin));
            }
            if tolerance <= 0.0 {
                return Err(Mistake::new("a tolerance must be above zero")
                    .at(origin)
                    .help("to keep every bit, write `exact: true`"));
            }
        }
        Ok(spec)
    }
}
