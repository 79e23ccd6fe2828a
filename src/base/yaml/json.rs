//! JSON as the same tree, so that a mistake in a JSON rig is shown in its place too.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::path::Path;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::origin::{SourceFile, Spot};
use super::{Kind, Node, Origin};
use crate::base::mistake::Mistake;
use crate::base::{files, limits};

/// About what a node takes in memory, with its text.
const BYTES_PER_NODE: u64 = 96;

pub fn read_json(path: &Path) -> Result<Node, Mistake> {
    let bytes = files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new)?;
    let source = SourceFile::new(path, files::decode(path, &bytes).map_err(Mistake::new)?.into_owned());
    let mut document = serde_json::Deserializer::from_str(&source.text);
    let tree = Builder { source: &source, nodes: &Cell::new(0) }.deserialize(&mut document);
    tree.and_then(|tree| document.end().map(|()| tree)).map_err(|error| {
        let lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let full = error.to_string();
        Mistake::new(format!("invalid JSON: {}", full.split(" at line ").next().unwrap_or_default()))
            .at(&Origin { source: source.clone(), spot: Spot::Byte(offset) })
    })
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    source: &'a Arc<SourceFile>,
    nodes: &'a Cell<usize>,
}

impl Builder<'_> {
    fn next<E: de::Error>(self, kind: Kind) -> Result<Node, E> {
        let number = self.nodes.replace(self.nodes.get() + 1);
        limits::ASSET_BYTES.check(number as u64 * BYTES_PER_NODE).map_err(E::custom)?;
        Ok(Node { kind, origin: Origin { source: self.source.clone(), spot: Spot::JsonNode(number) } })
    }

    /// `Debug` keeps every bit of a float, and the sign of a zero.
    fn spelled<E: de::Error>(self, value: impl Debug) -> Result<Node, E> {
        self.visit_str(&format!("{value:?}"))
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.spelled(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.spelled(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.spelled(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.spelled(value)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.next(Kind::Scalar(text.into()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.next(Kind::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let node = self.next(Kind::Null)?;
        let items = std::iter::from_fn(|| access.next_element_seed(self).transpose());
        Ok(node.with(Kind::List(items.collect::<Result<_, _>>()?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let node = self.next(Kind::Null)?;
        let entries: Vec<(Node, Node)> =
            std::iter::from_fn(|| access.next_entry_seed(self, self).transpose()).collect::<Result<_, _>>()?;
        let mut seen = std::collections::HashSet::new();
        match entries.iter().filter_map(|(key, _)| key.as_text()).find(|&name| !seen.insert(name)) {
            Some(name) => Err(de::Error::custom(format!("the object that ends here has the key `{name}` twice"))),
            None => Ok(node.with_entries(entries)),
        }
    }
}
