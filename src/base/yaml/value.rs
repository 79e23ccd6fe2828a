//! A value that the program made, as if a case had written it.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::origin::{SourceFile, Spot};
use super::{Kind, Node, Origin};

impl Node {
    /// An empty document that is on no disk. Its mistakes are said to be in `path`.
    pub fn in_memory(path: &Path) -> Self {
        Self { kind: Kind::Null, origin: Origin { source: SourceFile::new(path, String::new()), spot: Spot::Byte(0) } }
    }

    /// The value as a tree that stands in this node's place. A number keeps every bit.
    pub fn with_value(&self, value: &Value) -> Self {
        match value {
            Value::Object(entries) => {
                // Sorted here, because any crate in a user's build can change the order of serde_json's maps.
                let sorted: BTreeMap<_, _> = entries.iter().collect();
                self.with_entries(sorted.into_iter().map(|(key, value)| (self.with_text(key), self.with_value(value))))
            }
            Value::Array(items) => self.with(Kind::List(items.iter().map(|item| self.with_value(item)).collect())),
            Value::String(text) => self.with_text(text),
            Value::Null => self.with(Kind::Null),
            Value::Bool(_) | Value::Number(_) => self.with_text(&value.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_every_bit() {
        let mut random = fastrand::Rng::with_seed(14);
        let numbers = std::iter::repeat_with(|| f64::from_bits(random.u64(..))).filter(|number| number.is_finite());
        for number in numbers.take(2000).chain([-0.0, f64::MIN_POSITIVE, f64::MAX]) {
            let read: f64 = Node::in_memory(Path::new("made")).with_value(&number.into()).parse().unwrap();
            assert_eq!(read.to_bits(), number.to_bits());
        }
    }
}
