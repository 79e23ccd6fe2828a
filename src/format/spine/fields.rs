//! Typed values from a Spine document. Keys that move nothing, such as colours, are not read.

use std::collections::HashMap;

use crate::base::mistake::Mistake;
use crate::base::yaml::Node;

pub trait Fields {
    fn as_number(&self) -> Result<f64, Mistake>;
    fn required(&self, key: &str) -> Result<&Node, Mistake>;
    fn number(&self, key: &str, default: f64) -> Result<f64, Mistake>;
    fn flag(&self, key: &str, default: bool) -> Result<bool, Mistake>;
    /// Empty if the key is not there.
    fn list(&self, key: &str) -> Result<&[Node], Mistake>;
    fn map(&self, key: &str) -> Result<&[(Node, Node)], Mistake>;
    /// The one of `choices` that this node names. Its first letter may be a capital.
    fn one_of<T: Copy>(&self, noun: &str, choices: &[(&str, T)]) -> Result<T, Mistake>;

    fn numbers(&self, key: &str) -> Result<Vec<f64>, Mistake> {
        self.list(key)?.iter().map(Fields::as_number).collect()
    }

    /// Each key's number, or its default.
    fn several<const N: usize>(&self, fields: [(&str, f64); N]) -> Result<[f64; N], Mistake> {
        let mut values = [0.0; N];
        for (value, (key, default)) in values.iter_mut().zip(fields) {
            *value = self.number(key, default)?;
        }
        Ok(values)
    }

    /// The first of `choices` is the default.
    fn mode<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, Mistake> {
        self.required(key).map_or(Ok(choices[0].1), |name| name.one_of(&format!("`{key}` mode"), choices))
    }
}

impl Fields for Node {
    fn as_number(&self) -> Result<f64, Mistake> {
        let number = self.as_text().and_then(|text| text.parse().ok());
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    fn required(&self, key: &str) -> Result<&Node, Mistake> {
        self.entries()?;
        self.get(key).ok_or_else(|| self.mistake(format!("the key `{key}` is missing")))
    }

    fn number(&self, key: &str, default: f64) -> Result<f64, Mistake> {
        // A null is refused, because the runtime takes it for 0 and not for the default.
        let written = self.entries()?.iter().find(|(name, _)| name.as_text() == Some(key));
        written.map_or(Ok(default), |(_, value)| value.as_number())
    }

    fn flag(&self, key: &str, default: bool) -> Result<bool, Mistake> {
        self.get(key).map_or(Ok(default), |flag| flag.text()?.parse().map_err(|_| flag.expected("`true` or `false`")))
    }

    fn list(&self, key: &str) -> Result<&[Node], Mistake> {
        self.get(key).map_or(Ok(&[]), |list| list.as_list().ok_or_else(|| list.expected("a list")))
    }

    fn map(&self, key: &str) -> Result<&[(Node, Node)], Mistake> {
        self.get(key).map_or(Ok(&[]), Node::entries)
    }

    fn one_of<T: Copy>(&self, noun: &str, choices: &[(&str, T)]) -> Result<T, Mistake> {
        let written = self.text()?;
        let is_written = |name: &str| written.eq_ignore_ascii_case(name) && written.get(1..) == name.get(1..);
        let found = choices.iter().find(|(name, _)| is_written(name)).map(|&(_, value)| value);
        found.ok_or_else(|| Mistake::unknown(noun, written, choices.iter().map(|choice| choice.0)).at(&self.origin))
    }
}

/// The things of one kind that a document has declared so far.
pub struct Names {
    noun: String,
    in_order: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Names {
    pub fn new(noun: impl Into<String>) -> Self {
        Self { noun: noun.into(), in_order: Vec::new(), indices: HashMap::new() }
    }

    pub fn declare(&mut self, name: &Node, index: usize) -> Result<String, Mistake> {
        let text = name.text()?.to_owned();
        if self.indices.insert(text.clone(), index).is_some() {
            return Err(name.mistake(format!("another {} is already called `{text}`", self.noun)));
        }
        self.in_order.push(text.clone());
        Ok(text)
    }

    pub fn find(&self, name: &Node) -> Result<usize, Mistake> {
        let text = name.text()?;
        let unknown = || Mistake::unknown(&self.noun, text, self.in_order.iter().map(String::as_str)).at(&name.origin);
        self.indices.get(text).copied().ok_or_else(unknown)
    }

    pub fn find_all(&self, names: &[Node]) -> Result<Vec<usize>, Mistake> {
        names.iter().map(|name| self.find(name)).collect()
    }
}
