//! Text to tree.
//!
//! serde_yaml yields a scalar as written only when asked for a string, and that needs the shape to
//! be known. So one pass learns the shape, and a second collects the text.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::origin::{SourceFile, Spot, visit_scalars};
use super::{Kind, Node, Origin};
use crate::base::mistake::Mistake;
use crate::base::{files, limits};

/// What a node costs against the limit on size, so that aliases cannot multiply a small file.
const BYTES_PER_NODE: u64 = 8;

pub fn read(path: &Path) -> Result<Node, Mistake> {
    let bytes = files::read(path, &limits::YAML_BYTES).map_err(Mistake::new)?;
    from_text(path, files::decode(path, &bytes).map_err(Mistake::new)?.into_owned())
}

pub fn from_text(path: &Path, text: String) -> Result<Node, Mistake> {
    let source = SourceFile::new(path, text);
    let document = || serde_yaml::Deserializer::from_str(&source.text);
    let explain = |error| syntax_mistake(&source, &error);
    let shape = ShapePass { source: &source, nodes: &Cell::new(0) }.deserialize(document()).map_err(explain)?;
    let tree = TextPass { shape: &shape, bytes: &Cell::new(0) }.deserialize(document()).map_err(explain)?;
    settle_keys(tree)
}

fn syntax_mistake(source: &Arc<SourceFile>, error: &serde_yaml::Error) -> Mistake {
    // Only the complaint about a second document comes with no position.
    let second_document = || source.text.rfind("\n---").map_or(0, |newline| newline + 1);
    let offset = error.location().map_or_else(second_document, |place| place.index());
    let origin = Origin { source: source.clone(), spot: Spot::Byte(offset) };
    let full = error.to_string();
    let cause = full.split(" at line ").next().unwrap_or_default();
    let mistake = Mistake::new(format!("invalid YAML: {cause}")).at(&origin);
    let (before, after) = source.text.split_at(origin.span().start);
    let word_before = before.rsplit([' ', '\n']).next().unwrap_or_default();
    if after.starts_with(['*', '!']) || word_before.trim_start_matches('[').starts_with('*') {
        mistake.help("put quotes round a pattern that starts with `*` or `!`")
    } else if before.ends_with('$') || after.starts_with("${") {
        mistake.help("inside `{ }` or `[ ]`, put quotes round text that holds `${…}`")
    } else if after.starts_with('\t') {
        mistake.help("indent with spaces, not tabs")
    } else if let Some(line) = source.text.lines().position(|line| line.contains('\u{a0}')) {
        mistake.help(format!("line {} has a no-break space, which YAML does not take for a space", line + 1))
    } else if cause.contains("more than one document") {
        mistake.help("a file holds one case; move what follows `---` to a file of its own")
    } else {
        mistake
    }
}

/// Refuses repeated keys, and expands merge keys (`<<`).
fn settle_keys(node: Node) -> Result<Node, Mistake> {
    match &node.kind {
        Kind::List(items) => {
            Ok(node.with(Kind::List(items.iter().cloned().map(settle_keys).collect::<Result<_, _>>()?)))
        }
        Kind::Map(entries) => {
            let mut seen = HashSet::new();
            let (mut own, mut inherited) = (Vec::new(), Vec::new());
            for (key, value) in entries.iter() {
                let name = key.as_text().ok_or_else(|| key.expected("a name as the key"))?;
                if !seen.insert(Arc::<str>::from(name)) {
                    return Err(key.mistake(format!("the key `{name}` is given twice")));
                }
                let value = settle_keys(value.clone())?;
                if name != "<<" {
                    own.push((key.clone(), value));
                    continue;
                }
                for parent in value.items() {
                    inherited.extend_from_slice(parent.entries()?);
                }
            }
            inherited.retain(|(key, _)| key.as_text().is_some_and(|name| seen.insert(name.into())));
            Ok(node.with_entries(inherited.into_iter().chain(own)))
        }
        _ => Ok(node),
    }
}

#[derive(Clone, Copy)]
struct ShapePass<'a> {
    source: &'a Arc<SourceFile>,
    nodes: &'a Cell<usize>,
}

impl ShapePass<'_> {
    fn next<E: de::Error>(self) -> Result<Node, E> {
        let number = self.nodes.replace(self.nodes.get() + 1);
        limits::YAML_BYTES.check(number as u64 * BYTES_PER_NODE).map_err(E::custom)?;
        let origin = Origin { source: self.source.clone(), spot: Spot::Node(number) };
        Ok(Node { kind: Kind::Null, origin })
    }

    fn scalar<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node { kind: Kind::Scalar(Arc::default()), ..self.next()? })
    }
}

impl<'de> DeserializeSeed<'de> for ShapePass<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ShapePass<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    visit_scalars!(scalar);

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.next()
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.next()
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("`!` starts a tag, and cases have none"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let node = self.next()?;
        let items = std::iter::from_fn(|| access.next_element_seed(self).transpose());
        Ok(node.with(Kind::List(items.collect::<Result<_, _>>()?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let node = self.next()?;
        let entries = std::iter::from_fn(|| access.next_entry_seed(self, self).transpose());
        Ok(node.with(Kind::Map(entries.collect::<Result<_, _>>()?)))
    }
}

#[derive(Clone, Copy)]
struct TextPass<'a> {
    shape: &'a Node,
    bytes: &'a Cell<u64>,
}

impl<'de> DeserializeSeed<'de> for TextPass<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.shape.kind {
            Kind::Null => IgnoredAny::deserialize(deserializer).map(|_| self.shape.clone()),
            Kind::Scalar(_) => deserializer.deserialize_str(self),
            Kind::List(_) | Kind::Map(_) => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for TextPass<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the value seen on the first pass")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.bytes.set(self.bytes.get() + text.len() as u64);
        limits::YAML_BYTES.check(self.bytes.get()).map_err(E::custom)?;
        Ok(self.shape.with_text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let shapes = self.shape.items().iter();
        let items = shapes.filter_map(|shape| access.next_element_seed(Self { shape, ..self }).transpose());
        Ok(self.shape.with(Kind::List(items.collect::<Result<_, _>>()?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let entries = self.shape.entries().unwrap_or_default().iter().filter_map(|(key, value)| {
            access.next_entry_seed(Self { shape: key, ..self }, Self { shape: value, ..self }).transpose()
        });
        Ok(self.shape.with(Kind::Map(entries.collect::<Result<_, _>>()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<Node, Mistake> {
        from_text(Path::new("case.yaml"), text.to_owned())
    }

    #[test]
    fn scalars_stay_as_written() {
        let node = parsed("[1.50, 007, 1e3, true, no, 'null', 0x1F]").unwrap();
        let texts: Vec<_> = node.items().iter().map(|item| item.text().unwrap()).collect();
        assert_eq!(texts, ["1.50", "007", "1e3", "true", "no", "null", "0x1F"]);
    }

    #[test]
    fn a_maps_own_keys_win_over_merged_ones() {
        let node = parsed("base: &base {a: 1, b: 2}\nchild: {<<: *base, b: 3}").unwrap();
        let child = node.get("child").unwrap();
        assert_eq!(["a", "b"].map(|key| child.get(key).unwrap().text().unwrap()), ["1", "3"]);
    }

    #[test]
    fn positions_hold_under_crlf_and_other_scripts() {
        let node = parsed("é: 尾\r\nnothing:\r\nlist: [a, {b: \"c d\"}, 2.5 cm]\r\n").unwrap();
        let underlined = |node: &Node| node.origin.text()[node.origin.span()].to_owned();
        let items = node.get("list").unwrap().items();
        assert_eq!(underlined(items[1].get("b").unwrap()), "\"c d\"");
        assert_eq!(underlined(&items[1]), "{b: \"c d\"}");
        assert_eq!(underlined(&items[2]), "2.5 cm");
        assert_eq!(items[2].origin.to_string(), "case.yaml:3");
    }

    #[test]
    fn aliases_cannot_multiply_a_small_file() {
        let text = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), ["*a"; 200].join(","));
        assert!(parsed(&text).unwrap_err().to_string().contains("RIGPROBE_MAX_YAML_BYTES"));
    }

    #[test]
    fn any_text_gives_a_tree_or_a_printable_mistake() {
        let pieces = [
            "a", ": ", "- ", "\n", "\r", "  ", "[", "]", "{", "}", ",", "*a", "&a ", "!", "\"", "é", "<<", "\t", "---",
        ];
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..3000 {
            let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let mistake = parsed(&text).map_or_else(|mistake| mistake, |node| node.mistake("here"));
            assert!(mistake.to_string().contains("case.yaml"), "{text:?}");
        }
    }
}
