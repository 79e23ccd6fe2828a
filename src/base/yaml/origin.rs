//! Where a value was written.
//!
//! serde_yaml gives positions only with errors. So a node keeps just its number in document order,
//! and its position is found when a message needs it, by reading up to that node and failing there.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::base::files;

pub(super) struct SourceFile {
    path: PathBuf,
    pub text: String,
    offsets: Mutex<HashMap<usize, usize>>,
}

impl SourceFile {
    pub fn new(path: &Path, text: String) -> Arc<Self> {
        Arc::new(Self { path: files::absolute(path), text, offsets: Mutex::default() })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Node(usize),
    JsonNode(usize),
    Byte(usize),
    /// A start and a length.
    Span(usize, usize),
}

#[derive(Clone)]
pub struct Origin {
    pub(super) source: Arc<SourceFile>,
    pub(super) spot: Spot,
}

impl Origin {
    /// Where `path`, written here, leads.
    pub fn resolve(&self, path: &str) -> PathBuf {
        let folder = self.source.path.parent().unwrap_or(Path::new(""));
        // Cases travel between systems, so Windows' separator is understood on all of them.
        files::absolute(&folder.join(path.replace('\\', "/")))
    }

    pub fn shown_path(&self) -> String {
        files::shown(&self.source.path)
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.text()[..self.offset()].matches('\n').count() + 1
    }

    /// The whole text of the file.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The bytes to underline: the token that starts here.
    pub fn span(&self) -> Range<usize> {
        let start = self.offset();
        let length = if let Spot::Span(_, length) = self.spot { length } else { token_length(&self.text()[start..]) };
        start..self.text().ceil_char_boundary(start + length)
    }

    /// A part of the scalar `value`, if that stands here as it is; otherwise the whole of it.
    pub fn inside(&self, value: &str, part: Range<usize>) -> Self {
        let start = self.offset();
        let written = &self.text()[start..];
        let quote = usize::from(written.starts_with(['"', '\'']) && !written.starts_with(value));
        let spot = if written[quote..].starts_with(value) {
            Spot::Span(start + quote + part.start, part.len())
        } else {
            self.spot
        };
        Self { source: self.source.clone(), spot }
    }

    fn offset(&self) -> usize {
        let offset = match self.spot {
            Spot::Byte(offset) | Spot::Span(offset, _) => offset,
            Spot::JsonNode(number) => offset_in_json(self.text(), number),
            Spot::Node(number) => {
                let mut known = self.source.offsets.lock().unwrap_or_else(PoisonError::into_inner);
                *known.entry(number).or_insert_with(|| {
                    let document = serde_yaml::Deserializer::from_str(self.text());
                    let stopped = StopAfter(&Cell::new(number)).deserialize(document).err();
                    stopped.and_then(|error| error.location()).map_or(0, |place| place.index())
                })
            }
        };
        self.text().floor_char_boundary(offset)
    }
}

/// Where the value or key with this number starts, in valid JSON.
fn offset_in_json(text: &str, number: usize) -> usize {
    let (mut quoted, mut escaped, mut after_separator) = (false, false, true);
    let mut starts = text.bytes().enumerate().filter(|&(_, byte)| {
        if quoted {
            (quoted, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\');
        } else if b",:".contains(&byte) {
            after_separator = true;
        } else if !byte.is_ascii_whitespace() {
            quoted = byte == b'"';
            return std::mem::replace(&mut after_separator, b"[{".contains(&byte)) && !b"]}".contains(&byte);
        }
        false
    });
    starts.nth(number).map_or(0, |(offset, _)| offset)
}

/// `path:line`.
impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.shown_path(), self.line())
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.spot == other.spot && (Arc::ptr_eq(&self.source, &other.source) || self.source.path == other.source.path)
    }
}

/// The length of the quoted text, bracketed group or plain word that starts `text`, within its line.
fn token_length(text: &str) -> usize {
    let line = text.lines().next().unwrap_or_default();
    if let Some(quote) = line.chars().next().filter(|first| matches!(first, '"' | '\'')) {
        return line[1..].find(quote).map_or(line.len(), |end| end + 2);
    }
    let mut depth = 0_usize;
    let end = line.char_indices().find(|&(index, character)| {
        let rest = &line[index..];
        let separates = character == ',' || rest == ":" || rest.starts_with(": ") || rest.starts_with(" #");
        let closes = matches!(character, ']' | '}');
        let ends = depth == 0 && (separates || closes) && index > 0;
        depth = (depth + usize::from(matches!(character, '[' | '{'))).saturating_sub(usize::from(closes));
        ends
    });
    line[..end.map_or(line.len(), |(index, _)| index)].trim_end().len()
}

/// Passes over so many nodes, then fails.
#[derive(Clone, Copy)]
struct StopAfter<'a>(&'a Cell<usize>);

impl StopAfter<'_> {
    fn count<E: de::Error>(self) -> Result<(), E> {
        self.0.set(self.0.get().checked_sub(1).ok_or_else(|| E::custom("found"))?);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for StopAfter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Implements the visits of every scalar but null as calls of one method.
macro_rules! visit_scalars {
    ($method:ident) => {
        visit_scalars!($method: visit_bool bool, visit_i64 i64, visit_u64 u64, visit_i128 i128,
            visit_u128 u128, visit_f64 f64, visit_str &str);
    };
    ($method:ident: $($visit:ident $scalar:ty),*) => {
        $(fn $visit<E: de::Error>(self, _: $scalar) -> Result<Self::Value, E> {
            self.$method()
        })*
    };
}
pub(super) use visit_scalars;

impl<'de> Visitor<'de> for StopAfter<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    visit_scalars!(count);

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.count()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.count()?;
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.count()?;
        while entries.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_value_is_found_by_its_number() {
        let text = r#" {"a\"[,": [ ], "b\\": [-1.5e3,{},null] , "c":true}"#;
        let starts: String = (0..10).map(|number| &text[super::offset_in_json(text, number)..][..1]).collect();
        assert_eq!(starts, r#"{"["[-{n"t"#);
    }
}
