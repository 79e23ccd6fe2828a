//! Choosing bones, parts or colliders by name.

use wildmatch::WildMatch;

use super::schema::written_as;
use super::text::suggestion;
use super::yaml::{OneOrMany, deserialize_from_node};

/// Names and patterns (`*`, `?`). One that starts with `!` leaves bones out.
#[derive(Clone, Debug)]
pub struct Selector {
    wanted: Vec<String>,
    left_out: Vec<String>,
}

deserialize_from_node!(Selector, |node| {
    let OneOrMany::<String>(patterns) = node.parse()?;
    if patterns.is_empty() {
        return Err(node.expected("at least one name or pattern"));
    }
    let left_out = patterns.iter().filter_map(|text| text.strip_prefix('!')).map(str::to_owned).collect();
    Ok(Selector { wanted: patterns.into_iter().filter(|text| !text.starts_with('!')).collect(), left_out })
});
written_as!(Selector: OneOrMany<String>);

#[derive(Debug, thiserror::Error)]
pub enum Unmatched {
    #[error("no {noun} matches `{pattern}`: {suggestion}")]
    Pattern { noun: &'static str, pattern: String, suggestion: String },
    #[error("the choice leaves out every {0}")]
    Everything(&'static str),
}

impl Selector {
    pub fn choose(&self, bones: &[&str]) -> Result<Vec<usize>, Unmatched> {
        self.choose_among("bone", bones)
    }

    /// Whether it would choose this name, if the name were among the others.
    pub fn takes(&self, name: &str) -> bool {
        let fits = |pattern: &String| !matching(pattern, &[name]).is_empty();
        (self.wanted.is_empty() || self.wanted.iter().any(fits)) && !self.left_out.iter().any(fits)
    }

    /// Whether it names nothing in particular, but takes everything that it does not leave out.
    pub fn is_open(&self) -> bool {
        self.wanted.iter().all(|pattern| pattern.contains('*') && pattern.trim_matches(['*', '?']).is_empty())
    }

    /// The indices of the chosen names, in order. Each wanted pattern must match, so that a slip
    /// in one of several cannot silently shrink the check.
    pub fn choose_among(&self, noun: &'static str, names: &[&str]) -> Result<Vec<usize>, Unmatched> {
        let mut chosen = vec![self.wanted.is_empty(); names.len()];
        for pattern in &self.wanted {
            let found = matching(pattern, names);
            if found.is_empty() {
                let suggestion = suggestion(pattern.trim_matches('*'), names.iter().copied());
                return Err(Unmatched::Pattern { noun, pattern: pattern.clone(), suggestion });
            }
            for index in found {
                chosen[index] = true;
            }
        }
        for index in self.left_out.iter().flat_map(|pattern| matching(pattern, names)) {
            chosen[index] = false;
        }
        let indices: Vec<_> = (0..names.len()).filter(|&index| chosen[index]).collect();
        if indices.is_empty() { Err(Unmatched::Everything(noun)) } else { Ok(indices) }
    }
}

/// The indices of the names that `pattern` matches. An exact name wins, whatever characters it has.
pub fn matching(pattern: &str, names: &[&str]) -> Vec<usize> {
    if let Some(exact) = names.iter().position(|name| *name == pattern) {
        return vec![exact];
    }
    let wildcard = WildMatch::new(pattern);
    (0..names.len()).filter(|&index| wildcard.matches(names[index])).collect()
}
