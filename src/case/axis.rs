//! The values of one axis of a matrix.

use std::path::Path;

use globset::GlobBuilder;
use walkdir::WalkDir;

use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::base::{files, limits, quantity};

pub struct Value {
    /// What follows `axis=` in a test's name.
    pub label: String,
    /// What `$axis` stands for.
    pub node: Node,
    /// What each `${axis.field}` stands for.
    pub fields: Vec<(String, Node)>,
}

impl Value {
    pub fn text(at: &Node, text: &str) -> Self {
        Self { label: text.to_owned(), node: at.with_text(text), fields: Vec::new() }
    }

    fn file(at: &Node, path: &Path, relative: String) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let fields = vec![("rel".to_owned(), at.with_text(&relative)), ("stem".to_owned(), at.with_text(&stem))];
        Self { label: relative, node: at.with_text(&files::with_slashes(path)), fields }
    }
}

/// The label of the one value that stands in for an axis whose files are not on this machine.
pub const EVERY_VALUE: &str = "all";

/// The values of any axis but `all`. Globs are searched only if `files_expected`.
pub fn values(axis: &Node, files_expected: bool) -> Result<Vec<Value>, Mistake> {
    if axis.is_null() || axis.as_list().is_some_and(<[_]>::is_empty) {
        return Err(axis.expected("at least one value"));
    }
    if !axis.is_map() {
        return axis.items().iter().map(listed).collect();
    }
    axis.check_keys(&["glob", "from", "to", "step"])?;
    match (axis.get("glob"), axis.get("from"), axis.get("to"), axis.get("step")) {
        (Some(pattern), None, None, None) if files_expected => glob(pattern),
        (Some(pattern), None, None, None) => {
            Ok(vec![Value::file(pattern, EVERY_VALUE.as_ref(), EVERY_VALUE.to_owned())])
        }
        (None, Some(from), Some(to), step) => range(axis, from, to, step),
        _ => Err(axis.expected("`{glob: PATTERN}` or `{from, to, step}`")),
    }
}

fn listed(item: &Node) -> Result<Value, Mistake> {
    if let Some(text) = item.as_text() {
        return Ok(Value::text(item, text));
    }
    let name = item.get("name").ok_or_else(|| {
        item.expected("a single value, or a map with a `name`")
            .help("write `{name: slow, fps: 24}`, and use `${axis.fps}`")
    })?;
    let fields = item.entries()?.iter().map(|(key, value)| Ok((key.text()?.to_owned(), value.clone())));
    Ok(Value {
        label: name.text()?.to_owned(),
        node: item.without(&["name"]),
        fields: fields.collect::<Result<_, Mistake>>()?,
    })
}

/// Each file is labelled by its path below the pattern's last plain folder.
fn glob(pattern: &Node) -> Result<Vec<Value>, Mistake> {
    let text = pattern.text()?.replace('\\', "/");
    let plain_end = text.find(['*', '?', '[', '{']).unwrap_or(text.len());
    let (folder, wild) = text.split_at(text[..plain_end].rfind('/').map_or(0, |slash| slash + 1));
    let folder = pattern.origin.resolve(folder);
    let matcher = GlobBuilder::new(wild)
        .literal_separator(true)
        .build()
        .map_err(|error| pattern.mistake(error))?
        .compile_matcher();
    let depth = if wild.contains("**") { usize::MAX } else { wild.matches('/').count() + 1 };
    let entries = WalkDir::new(&folder).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
    let visible =
        entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'));
    let mut values = Vec::new();
    for entry in visible {
        let path = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.path(),
            // A link that leads back up hides nothing. One that leads nowhere is a file that cannot be read.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => (error.path().filter(|path| path.is_symlink()))
                .ok_or_else(|| pattern.mistake(format!("cannot search {}: {error}", files::shown(&folder))))?,
        };
        let relative = files::with_slashes(path.strip_prefix(&folder).unwrap_or(path));
        if spellings(&relative).iter().any(|spelling| matcher.is_match(spelling)) {
            values.push(Value::file(pattern, path, relative));
        }
    }
    if values.is_empty() {
        return Err(pattern.mistake(format!("no file in {} matches `{wild}`", files::shown(&folder))));
    }
    Ok(values)
}

/// A file's path as it is, and with its extension in either case, since exporters write `.FBX` as well as `.fbx`.
fn spellings(path: &str) -> [String; 3] {
    let (stem, extension) =
        path.split_at(path.rfind('.').filter(|&dot| !path[dot..].contains('/')).unwrap_or(path.len()));
    [path.to_owned(), stem.to_owned() + &extension.to_lowercase(), stem.to_owned() + &extension.to_uppercase()]
}

/// Whether the axis only counts, as `{from: 1, to: 10}` and `[1, 2, 3]` do.
pub fn is_counter(axis: &Node) -> bool {
    let counts_from = |first: usize| {
        let is_in_place = |(index, value): (usize, &Value)| value.label == (first + index).to_string();
        values(axis, false).is_ok_and(|values| values.iter().enumerate().all(is_in_place))
    };
    counts_from(0) || counts_from(1)
}

/// Whether the axis is a list of one value that is no file. A case that was cut down keeps its cell's name so.
pub fn is_one_label(axis: &Node) -> bool {
    let names_file = |text: &str| text.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    matches!(axis.as_list(), Some([only]) if !only.as_text().is_some_and(names_file))
}

/// Both ends are included. Values are rounded to the decimals that were written, so that a step
/// of 0.1 gives 0.3 and not 0.30000000000000004.
fn range(axis: &Node, from: &Node, to: &Node, step: Option<&Node>) -> Result<Vec<Value>, Mistake> {
    let mut unit = "";
    let mut numbers = [0.0, 0.0, 1.0];
    for (number, node) in numbers.iter_mut().zip([from, to].into_iter().chain(step)) {
        let (value, own_unit) = node.as_text().and_then(quantity::split).ok_or_else(|| node.expected("a number"))?;
        if unit.is_empty() {
            unit = own_unit;
        } else if !own_unit.is_empty() && own_unit != unit {
            return Err(node.mistake(format!("a range has one unit, and this one began in `{unit}`")));
        }
        *number = value;
    }
    let [from, to, step] = numbers;
    let steps = ((to - from) / step + 1e-9).floor();
    if !(steps >= 0.0 && steps.is_finite()) {
        return Err(axis.mistake(format!("steps of {step} never lead from {from} to {to}")));
    }
    limits::TESTS.check((steps + 1.0) as u64).map_err(|over| axis.mistake(over))?;
    let decimals = [from, step].map(|number| number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len()));
    let value = |index: u64| {
        let exact = from + step * index as f64;
        let places = decimals[0].max(decimals[1]);
        let number = if places == 0 { exact } else { format!("{exact:.places$}").parse().unwrap_or(exact) } + 0.0;
        Value::text(axis, &format!("{number}{unit}"))
    };
    Ok((0..=steps as u64).map(value).collect())
}
