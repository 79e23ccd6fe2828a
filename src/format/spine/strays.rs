//! Keys that mean nothing where they stand. A runtime passes over them in silence, so a misspelt one leaves its
//! value at the default.

use super::version::is_4_2;
use super::vocabulary::{DOCUMENT, Form, Object};
use crate::base::mistake::Mistake;
use crate::base::text::{counted, nearest, suggestion};
use crate::base::yaml::{Kind, Node};

/// More different stray keys than this are only counted.
const MOST_REMARKS: usize = 20;

/// A document's stray keys, in the order written, each with the kind of object that it is in.
pub struct Strays<'a> {
    is_4_2: bool,
    found: Vec<(&'static Object, &'a Node)>,
}

impl<'a> Strays<'a> {
    pub fn of(document: &'a Node) -> Self {
        let mut strays = Self { is_4_2: is_4_2(document), found: Vec::new() };
        strays.search(document, DOCUMENT);
        strays.found.sort_by_cached_key(|(_, key)| key.origin.span().start);
        strays
    }

    /// What is of the wrong form is left to the reader.
    fn search(&mut self, node: &'a Node, form: Form) {
        match (&node.kind, form.of(node)) {
            (Kind::List(items), Form::List(&form)) => {
                for item in items.iter() {
                    self.search(item, form);
                }
            }
            (Kind::Map(entries), form) => {
                for (key, value) in entries.iter() {
                    let name = key.as_text().unwrap_or_default();
                    match form {
                        Form::Object(object) if !object.keys(self.is_4_2).any(|known| known == name) => {
                            self.found.push((object, key));
                        }
                        _ => self.search(value, form.under(name)),
                    }
                }
            }
            _ => {}
        }
    }

    /// Refuses the first stray key. In a document that a person wrote, any is a slip.
    pub fn refuse(&self) -> Result<(), Mistake> {
        let Some(&(object, key)) = self.found.first() else { return Ok(()) };
        let name = key.text()?;
        Err(key
            .mistake(format!("unknown key `{name}` in {}", object.noun))
            .help(suggestion(name, object.keys(self.is_4_2))))
    }

    /// One remark for each stray key, however often it is there. An export is not refused, since a later editor or
    /// another tool may have added to it.
    pub fn remarks(&self) -> Vec<String> {
        let mut kinds: Vec<(&Object, &Node, usize)> = Vec::new();
        let mut untold = 0;
        for &(object, key) in &self.found {
            match kinds
                .iter()
                .position(|(known, first, _)| known.noun == object.noun && first.as_text() == key.as_text())
            {
                Some(place) => kinds[place].2 += 1,
                None if kinds.len() < MOST_REMARKS => kinds.push((object, key, 0)),
                None => untold += 1,
            }
        }
        let remark = |(object, key, repeats): (&Object, &Node, usize)| {
            let (name, line) = (key.as_text().unwrap_or_default(), key.origin.line());
            let others =
                if repeats > 0 { format!(" and in {}", counted(repeats, "other place")) } else { String::new() };
            let meant =
                nearest(name, object.keys(self.is_4_2)).map(|meant| format!("; it may be a slip for `{meant}`"));
            format!(
                "the key `{name}` in {}, on line {line}{others}, is unknown and has no effect{}",
                object.noun,
                meant.unwrap_or_default()
            )
        };
        let rest = (untold > 0).then(|| format!("it has {}", counted(untold, "more unknown key")));
        kinds.into_iter().map(remark).chain(rest).collect()
    }
}
