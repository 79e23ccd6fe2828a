//! A `NAME.probe.yaml`: an expression with parameters, reduced over the samples.

mod describe;

use serde::Deserialize;

use super::combinations::Joining;
use super::world::{Binding, SpaceKeys};
use crate::base::expression::{self, Expression, Scope, Type, Units};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension};
use crate::base::text::listed;
use crate::base::yaml::{Entries, Node, Placed, keys_of};
use crate::probe::{
    Course, Descriptor, Evidence, Example, Largest, Limiting, Limits, Measurement, Probe, Refusal, Series, Values,
    Violations,
};

/// What a parameter may be declared as. The first two are names.
const TYPES: [(&str, Option<Dimension>); 7] = [
    ("bone", None),
    ("channel", None),
    ("number", Some(Dimension::Ratio)),
    ("length", Some(Dimension::Length)),
    ("time", Some(Dimension::Time)),
    ("angle", Some(Dimension::Angle)),
    ("speed", Some(Dimension::Speed)),
];

/// Whether a parameter is declared by a default, and not by its type; and its dimension, unless it is a name.
fn declaration(declared: &str) -> (bool, Option<Dimension>) {
    match TYPES.iter().find(|(word, _)| *word == declared) {
        Some(&(_, dimension)) => (false, dimension),
        None => (true, Units::parse(declared).map(|(dimension, _)| dimension)),
    }
}

#[derive(Deserialize)]
pub struct Definition {
    about: Option<String>,
    likely: Option<String>,
    principle: Option<String>,
    fix: Option<String>,
    #[serde(default)]
    params: Entries<Placed<String>>,
    value: Node,
    /// Reasons for having no evidence, each with the truth that shows it.
    #[serde(default)]
    refuse: Entries<Node>,
    reduce: Option<Placed<Reduce>>,
    max: Option<Node>,
    min: Option<Node>,
    example: Option<Example>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Reduce {
    Max,
    Min,
    Mean,
    Range,
    /// Of a value that is one for each window: the one that is furthest out of its limits.
    Window,
    /// Of the samples at which a truth holds.
    Share,
}

struct YamlProbe {
    subject: String,
    likely: Option<String>,
    principle: Option<String>,
    fix: Option<String>,
    expression: Expression,
    refusals: Vec<(String, Expression)>,
    reduce: Reduce,
    dimension: Dimension,
    limits: Limits<Amount>,
    space: SpaceKeys,
}

impl Definition {
    pub fn parameters(&self) -> impl Iterator<Item = &Placed<String>> {
        self.params.0.iter().map(|(name, _)| name)
    }

    /// What a case may give the probe, beside the keys that every probe takes.
    pub fn keys(&self) -> Vec<&str> {
        self.parameters().map(|name| name.as_str()).chain(self.space_keys()).collect()
    }

    /// A parameter may have one of these names, and then takes its place.
    fn space_keys(&self) -> impl Iterator<Item = &str> {
        keys_of::<SpaceKeys>().iter().copied().filter(|&key| self.parameters().all(|name| name.value != key))
    }

    /// `title` is where the case names the probe.
    pub fn instantiate(&self, title: &Node, arguments: &Node) -> Result<Box<dyn Probe>, Mistake> {
        let scope = self.scope(title, arguments)?;
        let expression = expression::compile(&self.value, &scope)?;
        if expression.is_constant() {
            return Err(self.value.mistake("this measures nothing about the run"));
        }
        let refusal = |(why, when): &(Placed<String>, Node)| match expression::compile(when, &scope)? {
            truth if matches!(truth.gives, Type::Truth) => Ok((why.value.clone(), truth)),
            _ => Err(when.mistake("this must be a truth, such as a comparison")),
        };
        let refusals = self.refuse.0.iter().map(refusal).collect::<Result<_, _>>()?;
        let reduce = self.reduce.as_ref().map(|reduce| reduce.value);
        let (reduce, dimension) = match (expression.gives, reduce) {
            (Type::Truth, None | Some(Reduce::Share)) => (Reduce::Share, Some(Dimension::Ratio)),
            (Type::Number(units), reduce) if reduce != Some(Reduce::Share) => {
                (reduce.unwrap_or(Reduce::Max), units.dimension())
            }
            _ => return Err(self.value.mistake("`value` must be a number; or a truth, with `reduce: share`")),
        };
        let dimension = dimension.ok_or_else(|| {
            self.value.mistake("a limit cannot be written in this value's units; divide by a quantity, such as `1m`")
        })?;
        let limit = |written: &Node| {
            let name =
                written.as_text().and_then(|text| text.strip_prefix('$')).map(|name| name.trim_matches(['{', '}']));
            let Some(name) = name else { return Amount::read(written, dimension) };
            let names = scope.numbers.iter().map(|(name, ..)| name.as_str());
            match scope.numbers.iter().find(|(known, ..)| known == name) {
                Some(&(_, own, value)) if own == dimension => Ok(Amount::Fixed(value)),
                Some(&(_, own, _)) => Err(written.mistake(format!(
                    "the limit is {}, and the value {}",
                    Units::of(own),
                    Units::of(dimension)
                ))),
                None => Err(Mistake::unknown("parameter", name, names).at(&written.origin)),
            }
        };
        let limits =
            Limits { min: self.min.as_ref().map(limit).transpose()?, max: self.max.as_ref().map(limit).transpose()? };
        let subject = self.about.clone().unwrap_or(format!("`{}`", self.value.text()?.trim()));
        let space = arguments.filtered(|key| self.space_keys().any(|own| own == key)).parse()?;
        let [likely, principle, fix] = [&self.likely, &self.principle, &self.fix].map(Clone::clone);
        Ok(Box::new(YamlProbe {
            subject,
            likely,
            principle,
            fix,
            expression,
            refusals,
            reduce,
            dimension,
            limits,
            space,
        }))
    }

    /// A parameter is declared by its type, or by a default whose unit gives the type.
    fn scope(&self, title: &Node, arguments: &Node) -> Result<Scope, Mistake> {
        let mut scope = Scope::default();
        for (name, declared) in &self.params.0 {
            let (is_default, dimension) = declaration(declared);
            let default = Node { origin: declared.origin.clone(), ..title.with_text(declared) };
            let missing = || title.mistake(format!("this probe needs `{}`, a {}", name.value, declared.value));
            let given = arguments.get(name).or(is_default.then_some(&default)).ok_or_else(missing)?;
            match dimension {
                Some(dimension) => scope.numbers.push((name.value.clone(), dimension, dimension.read(given)?)),
                None => scope.names.push((name.value.clone(), given.text()?.to_owned())),
            }
        }
        Ok(scope)
    }
}

impl YamlProbe {
    /// Refuses if one of the probe's own reasons holds through a whole window.
    fn check_evidence(&self, evidence: &Evidence) -> Result<(), Refusal> {
        for (why, truth) in &self.refusals {
            for binding in Binding::all(truth, Joining::Paired, evidence, &self.space)? {
                for window in evidence.stretches() {
                    let holds = |all: bool, sample| Ok::<_, Refusal>(all && binding.value(truth, sample)? != 0.0);
                    if window.clone().try_fold(true, holds)? {
                        let frames = evidence.run.frames(window.start, window.end - 1);
                        return Err(Refusal::no_evidence(format!("in {frames}, {why}")));
                    }
                }
            }
        }
        Ok(())
    }

    /// The reduced value, and the sample that shows it best.
    fn reduced(&self, values: &[(f64, usize)], limits: Limits) -> Option<(f64, usize)> {
        let (most, at_most) = values.iter().copied().collect::<Largest<_>>().0?;
        let (negated, at_least) = values.iter().map(|&(value, sample)| (-value, sample)).collect::<Largest<_>>().0?;
        let mean = values.iter().map(|(value, _)| value).sum::<f64>() / values.len() as f64;
        Some(match self.reduce {
            Reduce::Max => (most, at_most),
            Reduce::Min => (-negated, at_least),
            Reduce::Range => (most + negated, at_most),
            Reduce::Window if Self::badness(-negated, limits) > Self::badness(most, limits) => (-negated, at_least),
            Reduce::Window => (most, at_most),
            Reduce::Mean | Reduce::Share => {
                (mean, if Self::badness(-negated, limits) > Self::badness(most, limits) { at_least } else { at_most })
            }
        })
    }

    fn series(&self, evidence: &Evidence, values: &[(f64, usize)]) -> Series {
        let points = values.iter().map(|&(value, sample)| (sample, value));
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        let range = |(sample, value): (usize, f64)| {
            (least, most) = (least.min(value), most.max(value));
            (sample, most - least)
        };
        match self.reduce {
            // How long something takes has no course in time.
            Reduce::Window if self.dimension == Dimension::Time => Series::default(),
            Reduce::Max | Reduce::Min | Reduce::Window => evidence.series_of(Course::Worst, points),
            Reduce::Mean | Reduce::Share => evidence.mean_so_far(points),
            Reduce::Range => evidence.series_of(Course::SoFar, points.map(range)),
        }
    }

    /// Each stretch that is past a limit; or, of a value that sums up the samples, the whole.
    fn list_violations(
        &self,
        evidence: &Evidence,
        of: &str,
        reduced: f64,
        values: &[(f64, usize)],
        into: &mut Violations,
    ) {
        let Some(whole) = evidence.past_limits(reduced) else { return };
        let is_by_sample = match self.reduce {
            Reduce::Max => evidence.is_over(reduced),
            Reduce::Min => evidence.is_under(reduced),
            Reduce::Window => true,
            Reduce::Mean | Reduce::Range | Reduce::Share => false,
        };
        if !is_by_sample {
            return into.add(of, evidence.judged_times(), whole);
        }
        for &(value, sample) in values {
            let counts = self.reduce == Reduce::Window || evidence.is_over(value) == evidence.is_over(reduced);
            if let Some(size) = evidence.past_limits(value).filter(|_| counts) {
                into.add_sample(evidence.run, of, sample, size);
            }
        }
    }

    /// With no limit, the larger value is the worse.
    fn badness(value: f64, limits: Limits) -> f64 {
        limits.excess(value).unwrap_or(value)
    }
}

impl Probe for YamlProbe {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: if self.limits.is_none() { Limiting::Required } else { Limiting::Usual(self.limits) },
            values: if self.reduce == Reduce::Share { Values::Shares } else { Values::Signed },
            principle: self.principle.as_deref(),
            fix: self.fix.as_deref(),
            ..Descriptor::of(self.dimension)
        }
    }

    fn measure(&self, evidence @ &Evidence { run, judged, min, max, .. }: &Evidence) -> Result<Measurement, Refusal> {
        self.check_evidence(evidence)?;
        let limits = Limits { min, max };
        if self.reduce == Reduce::Range && judged.len() < 2 {
            return Err(Refusal::no_evidence("a range needs two samples"));
        }
        let bindings = Binding::all(&self.expression, Joining::Paired, evidence, &self.space)?;
        let (mut worst, mut violations) = (Largest::default(), Violations::default());
        for binding in &bindings {
            let values = judged.iter().map(|&sample| Ok((binding.value(&self.expression, sample)?, sample)));
            let values = values.collect::<Result<Vec<_>, Refusal>>()?;
            if let Some((value, sample)) = self.reduced(&values, limits) {
                self.list_violations(evidence, &binding.subject(), value, &values, &mut violations);
                worst.offer(Self::badness(value, limits), (value, sample, binding, values));
            }
        }
        let (_, (value, sample, binding, values)) = worst.or_refuse("there is no sample")?;
        let at = run.spot(sample, binding.bones.first().copied());
        let verb = match self.reduce {
            Reduce::Max => "reaches",
            Reduce::Min => "falls to",
            Reduce::Mean => "averages",
            Reduce::Range => "varies by",
            Reduce::Window => "is",
            Reduce::Share => "holds for",
        };
        let named = if binding.has_choice { listed(binding.names()) } else { listed(at.bone.as_deref()) };
        let bone = if named.is_empty() { named } else { named + ", " };
        let window = evidence.stretches().find(|window| self.reduce == Reduce::Window && window.contains(&sample));
        let frames =
            window.map_or_else(|| run.frames(sample, sample), |window| run.frames(window.start, window.end - 1));
        let seen = format!("{} {verb} {} ({bone}{frames})", self.subject, self.dimension.show(value));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            for &bone in &binding.bones {
                sketch.joint(bone);
            }
        });
        Ok(Measurement {
            value,
            at: Some(at),
            seen,
            likely: self.likely.clone(),
            violations,
            series: self.series(evidence, &values),
            illustration,
            ..Measurement::default()
        })
    }
}
