//! Stretches of a run's time, and the marks that name them.

use super::schema::{STARTS_WITH_NUMBER, any_of, schema_by, written_as};
use schemars::json_schema;

use super::limits;
use super::mistake::Mistake;
use super::quantity::{self, Time};
use super::yaml::{Entries, Node, deserialize_from_node};

const HOLDS: &str = "holds";

/// A stretch of time, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub from: Time,
    pub to: Time,
    /// Its end was written as a bare number, which is seconds and may have been meant as frames.
    pub is_unitless: bool,
}

/// Stands in the schema for a node that is read as a time or a mark.
pub enum Moment {}

schema_by!(Moment, |generator| {
    let mark = json_schema!({ "type": "string", "not": { "pattern": STARTS_WITH_NUMBER } });
    any_of([generator.subschema_for::<Time>(), mark])
});

/// Windows as written: a mark, `[from, to]`, or a list of those.
#[derive(Clone, Debug)]
pub struct Windows(Node);

deserialize_from_node!(Windows, |node| Ok(Windows(node.clone())));
written_as!(Windows: Moment, Vec<Windows>);

/// A case's named times and windows. A time is a window of no length.
#[derive(Clone, Debug, Default)]
pub struct Marks(Vec<(String, Vec<Window>)>);

deserialize_from_node!(Marks, |node| {
    let mut marks = Marks::default();
    for (name, windows) in node.parse::<Entries<Windows>>()?.0 {
        if quantity::split(&name).is_some() {
            return Err(name.mistake("a mark's name cannot start with a number"));
        }
        let windows = marks.windows(&windows)?;
        marks.0.push((name.value, windows));
    }
    Ok(marks)
});
written_as!(Marks: Entries<Windows>);

impl Marks {
    pub fn windows(&self, written: &Windows) -> Result<Vec<Window>, Mistake> {
        let mut found = Vec::new();
        self.read(&written.0, &mut found)?;
        Ok(found)
    }

    /// A time, or a mark that names one.
    pub fn time(&self, node: &Node) -> Result<Time, Mistake> {
        self.instant(node)?.ok_or_else(|| node.expected("a time, or a mark of one time"))
    }

    pub fn holds(&self) -> Option<&[Window]> {
        self.0.iter().find(|mark| mark.0 == HOLDS).map(|mark| &mark.1[..])
    }

    /// Makes the schedule's holds a mark, unless the case has its own of that name.
    pub fn add_holds(&mut self, holds: Vec<Window>) {
        if self.holds().is_none() && !holds.is_empty() {
            self.0.push((HOLDS.to_owned(), holds));
        }
    }

    fn read(&self, node: &Node, found: &mut Vec<Window>) -> Result<(), Mistake> {
        let Some(items) = node.as_list() else {
            found.extend(self.read_word(node)?);
            // Marks of marks multiply as aliases do, so they count against the same limit.
            let held = found.len() + self.0.iter().map(|mark| mark.1.len()).sum::<usize>();
            let fits = limits::YAML_BYTES.check((held * size_of::<Window>()) as u64);
            return fits.map_err(|over| node.mistake(over).help("a mark counts as all the windows that it stands for"));
        };
        if let [start, end] = items
            && let (Some(from), Some(to)) = (self.instant(start)?, self.instant(end)?)
        {
            if to.is_before(from) {
                return Err(node.mistake("this window ends before it starts"));
            }
            found.push(Window { from, to, is_unitless: quantity::is_unitless(end) });
            return Ok(());
        }
        if items.iter().all(|item| item.as_text().and_then(quantity::split).is_some()) {
            return Err(node.expected("a window `[from, to]`, or a list of windows"));
        }
        items.iter().try_for_each(|item| self.read(item, found))
    }

    fn read_word(&self, node: &Node) -> Result<Vec<Window>, Mistake> {
        let word = node.as_text().ok_or_else(|| node.expected("a window `[from, to]` or a mark"))?;
        if quantity::split(word).is_some() {
            return node
                .parse()
                .map(|time| vec![Window { from: time, to: time, is_unitless: quantity::is_unitless(node) }]);
        }
        let unknown = || Mistake::unknown("mark", word, self.0.iter().map(|mark| mark.0.as_str())).at(&node.origin);
        self.0.iter().find(|mark| mark.0 == word).map(|mark| mark.1.clone()).ok_or_else(unknown)
    }

    fn instant(&self, node: &Node) -> Result<Option<Time>, Mistake> {
        if node.as_text().is_none() {
            return Ok(None);
        }
        Ok(match self.read_word(node)?[..] {
            [Window { from, to, .. }] if from == to => Some(from),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::yaml::from_text;

    #[test]
    fn marks_of_marks_cannot_multiply_a_small_file() {
        let doubled = |times: usize| {
            let later: String = (0..times).map(|mark| format!("m{}: [m{mark}, m{mark}]\n", mark + 1)).collect();
            from_text("case.yaml".as_ref(), format!("m0: [0s, 1s]\n{later}")).unwrap().parse::<Marks>()
        };
        assert_eq!(doubled(3).unwrap().0[3].1.len(), 8);
        assert!(doubled(40).unwrap_err().to_string().contains("RIGPROBE_MAX_YAML_BYTES"));
    }
}
