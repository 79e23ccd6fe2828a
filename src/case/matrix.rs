//! A matrix, expanded into cells.

use std::collections::HashSet;

use schemars::json_schema;
use wildmatch::WildMatch;

use super::axis::{self, EVERY_VALUE, Value};
use super::layers::Layers;
use super::setup::WrittenSetup;
use super::variables::{self, Variables};
use crate::author::RigCache;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::Amount;
use crate::base::schema::{any_of, map_of, schema_by};
use crate::base::text::{nearest, printable};
use crate::base::yaml::{Entries, Kind, Node, OneOrMany, Placed};
use crate::schedule::{NO_CLIP, ScheduleSpec};

pub struct Matrix {
    axes: Vec<(Placed<String>, Node)>,
    exclusions: Vec<Exclusion>,
}

schema_by!(Matrix, |generator| {
    let made = map_of!(generator,
        "glob": String => "A pattern of files, each of which is a value.",
        "from": Amount => "The first value of a range.",
        "to": Amount => "The last value of a range.",
        "step": Amount => "The step of a range. The default is 1.",
    );
    let listed = any_of([generator.subschema_for::<String>(), json_schema!({ "type": "object" })]);
    let axis = any_of([generator.subschema_for::<String>(), json_schema!({ "type": "array", "items": listed }), made]);
    let mut axes = map_of!(generator,
        "exclude": OneOrMany<Entries<OneOrMany<String>>> => "Drops the cells that match every axis of an item.",
    );
    axes.insert("additionalProperties".into(), axis.into());
    axes
});

/// For some axes, by index, the labels or patterns that drop a cell when all of them match.
struct Exclusion(Vec<(usize, Vec<Placed<String>>)>);

#[derive(Clone)]
pub struct Cell {
    pub labels: Vec<String>,
    pub variables: Variables,
    /// Why the cell's remaining axes could not be expanded.
    pub broken: Option<Mistake>,
}

fn label_matches(pattern: &str, label: &str) -> bool {
    let value = label.split_once('=').map_or(label, |(_, value)| value);
    pattern == value || WildMatch::new(pattern).matches(value)
}

impl Exclusion {
    fn drops(&self, cell: &Cell) -> bool {
        self.0.iter().all(|(axis, patterns)| {
            cell.labels.get(*axis).is_some_and(|label| patterns.iter().any(|pattern| label_matches(pattern, label)))
        })
    }
}

impl Matrix {
    pub fn read(layers: &Layers) -> Result<Self, Mistake> {
        // Axes replace each other whole: a range laid over a glob is not a blend of the two.
        let mut axes: Vec<(Placed<String>, Node)> = Vec::new();
        for layer in layers.each("matrix") {
            for (name, values) in layer.parse::<Entries<Node>>()?.0 {
                match axes.iter().position(|(known, _)| known.value == name.value) {
                    Some(index) if values.is_null() => drop(axes.remove(index)),
                    Some(index) => axes[index] = (name, values),
                    None => axes.push((name, values)),
                }
            }
        }
        let exclude = axes.iter().position(|(name, _)| name.value == "exclude").map(|index| axes.remove(index).1);
        if let Some((name, _)) = axes.iter().find(|(name, _)| !variables::is_name(name) || name.value == "env") {
            return Err(name.mistake("an axis is named with letters, digits and `_`, and not `env`"));
        }
        if let Some((name, _)) =
            axes.iter().find(|(name, _)| !layers.uses(name) && nearest(name, ["exclude"]).is_some())
        {
            return Err(unused(name).help("did you mean `exclude`?"));
        }
        let mut matrix = Self { axes, exclusions: Vec::new() };
        for item in exclude.iter().filter(|exclude| !exclude.is_null()).flat_map(Node::items) {
            matrix.exclusions.push(matrix.exclusion(item)?);
        }
        Ok(matrix)
    }

    /// For when the case is otherwise sound, since a misspelt `$axis` leaves its axis unused too.
    pub fn check_used(&self, layers: &Layers) -> Result<(), Mistake> {
        let is_used =
            |name: &str| layers.uses(name) || self.axes.iter().any(|(_, values)| variables::mentions(values, name));
        let mut idle = self.axes.iter().filter(|(name, _)| !is_used(name));
        idle.try_for_each(|(name, values)| check_idle_axis(name, values, layers))
    }

    fn exclusion(&self, item: &Node) -> Result<Exclusion, Mistake> {
        let names = || self.axes.iter().map(|(name, _)| name.as_str());
        let condition = |(name, OneOrMany(patterns)): (Placed<String>, _)| {
            let axis = names().position(|known| known == name.value);
            Ok((axis.ok_or_else(|| Mistake::unknown("axis", &name, names()).at(&name.origin))?, patterns))
        };
        item.parse::<Entries<_>>()?.0.into_iter().map(condition).collect::<Result<_, _>>().map(Exclusion)
    }

    /// Never empty. `rigs` is `None` if the case's files are not on this machine; `exclude` may then match every
    /// stand-in by chance, and drops none.
    pub fn expand(&self, layers: &Layers, variables: Variables, rigs: Option<&RigCache>) -> Result<Vec<Cell>, Mistake> {
        let mut cells = vec![Cell { labels: Vec::new(), variables, broken: None }];
        self.check_size(&cells[0].variables)?;
        for (name, written) in &self.axes {
            let mut wider = Vec::new();
            for cell in cells {
                let values = match (&cell.broken, written.as_text()) {
                    (Some(mistake), _) => Err(mistake.clone()),
                    (None, Some(EVERY_VALUE)) => every(name, written, layers, &cell.variables, rigs)?,
                    (None, _) => Ok(axis::values(&cell.variables.apply(written)?, rigs.is_some())?),
                };
                match values {
                    Ok(values) => wider.extend(widen(&cell, name, values)?),
                    Err(mistake) => wider.push(Cell { broken: Some(mistake), ..cell }),
                }
                limits::TESTS.check(wider.len() as u64).map_err(|over| name.mistake(over))?;
            }
            cells = wider;
        }
        if rigs.is_some() && cells.iter().all(|cell| cell.broken.is_none()) {
            self.check_exclusions(&cells)?;
        }
        let is_kept = |cell: &Cell| !self.exclusions.iter().any(|exclusion| exclusion.drops(cell));
        if cells.iter().any(is_kept) {
            cells.retain(is_kept);
        } else if rigs.is_some() {
            let origin = self.axes.first().map_or(&layers.own().origin, |(name, _)| &name.origin);
            return Err(Mistake::new("`exclude` drops every cell of the matrix").at(origin));
        }
        Ok(cells)
    }

    /// Refuses a vast matrix from the lengths of its plain axes, before any cell is made.
    fn check_size(&self, variables: &Variables) -> Result<(), Mistake> {
        let mut cells = 1_u64;
        for (name, written) in &self.axes {
            let length =
                variables.apply(written).and_then(|axis| axis::values(&axis, false)).map_or(1, |values| values.len());
            cells = cells.saturating_mul(length as u64);
            limits::TESTS.check(cells).map_err(|over| name.mistake(over))?;
        }
        Ok(())
    }

    /// A plain value in `exclude` that no cell has is a slip.
    fn check_exclusions(&self, cells: &[Cell]) -> Result<(), Mistake> {
        for (axis, patterns) in self.exclusions.iter().flat_map(|exclusion| &exclusion.0) {
            let mut known: Vec<_> =
                cells.iter().filter_map(|cell| Some(cell.labels[*axis].split_once('=')?.1)).collect();
            known.sort_unstable();
            known.dedup();
            let absent = |pattern: &&Placed<String>| {
                !pattern.contains(['*', '?']) && pattern.value != NO_CLIP && !known.contains(&pattern.as_str())
            };
            if let Some(pattern) = patterns.iter().find(absent) {
                return Err(Mistake::unknown("value", pattern, known).at(&pattern.origin));
            }
        }
        Ok(())
    }
}

fn unused(name: &Placed<String>) -> Mistake {
    name.mistake(format!("nothing uses the axis `{}`", name.value))
}

/// An axis that nothing uses may repeat a run, but not name its tests after a file or a setting that they never had.
fn check_idle_axis(name: &Placed<String>, values: &Node, layers: &Layers) -> Result<(), Mistake> {
    let unused = unused(name);
    if ScheduleSpec::keys().contains(&name.as_str()) && !(axis::is_one_label(values) && layers.defaults_mention(name)) {
        return Err(unused.help(format!("add `{0}: ${0}` to the schedule", name.value)));
    }
    if axis::is_one_label(values) || axis::is_counter(values) && name.value != "seed" {
        return Ok(());
    }
    Err(unused
        .help(format!(
            "write `${0}` where its values belong, or drop an inherited one with `matrix: {{{0}: ~}}`",
            name.value
        ))
        .help("an axis that only repeats the run is a count, such as `{from: 1, to: 10}`"))
}

/// The outer error is the case's. The inner is one rig's, and leaves the other cells to run.
/// An axis called `skin` takes a Spine rig's skins, and any other the rig's clips.
fn every(
    axis: &str,
    at: &Node,
    layers: &Layers,
    variables: &Variables,
    rigs: Option<&RigCache>,
) -> Result<Result<Vec<Value>, Mistake>, Mistake> {
    let (wants_skins, mut variables) = (axis == "skin", variables.clone());
    if wants_skins {
        variables.set(axis, at.with(Kind::Null));
    }
    let layers = layers.rig_substituted(&variables)?;
    let Some(rigs) = rigs else { return Ok(Ok(vec![Value::text(at, EVERY_VALUE)])) };
    Ok(WrittenSetup::of(&layers, true)?.rig()?.build(rigs).map(|rig| match &rig.clips[..] {
        _ if wants_skins && rig.has_skins() => rig.skin_names().map(|skin| Value::text(at, skin)).collect(),
        [] => vec![Value::text(at, NO_CLIP)],
        clips => clips.iter().map(|clip| Value::text(at, &clip.name)).collect(),
    }))
}

fn widen(cell: &Cell, axis: &Placed<String>, values: Vec<Value>) -> Result<Vec<Cell>, Mistake> {
    let mut seen = HashSet::new();
    let with_value = |Value { label, node, fields }: Value| {
        let label = format!("{}={}", axis.value, printable(&label));
        if !seen.insert(label.clone()) {
            return Err(node.mistake(format!("the matrix has `{label}` twice")));
        }
        let mut cell = cell.clone();
        cell.labels.push(label);
        cell.variables.set(axis, node);
        for (field, node) in fields {
            cell.variables.set(&format!("{}.{field}", axis.value), node);
        }
        Ok(cell)
    };
    values.into_iter().map(with_value).collect()
}
