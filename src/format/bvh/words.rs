//! The words of a BVH file, each with its line, whichever way the lines end.

use super::BvhError;

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
}

impl Word<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn unexpected(&self, wanted: &'static str) -> BvhError {
        BvhError::Unexpected { line: self.line, wanted, found: self.text.chars().take(40).collect() }
    }

    /// It may be NaN or infinite.
    pub fn number(&self) -> Result<f64, BvhError> {
        self.text.parse().ok().or_else(|| not_finite(self.text)).ok_or_else(|| match self.text.contains(',') {
            true => BvhError::Comma { line: self.line, found: self.text.chars().take(40).collect() },
            false => self.unexpected("a number"),
        })
    }
}

/// Microsoft's C libraries print a NaN as `-nan(ind)`, `1.#QNAN0` or `-1.#IND00`, and infinity as `1.#INF00`.
fn not_finite(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).to_ascii_lowercase();
    match unsigned.strip_prefix("1.#") {
        Some(kind) if kind.starts_with("inf") => Some(if text.starts_with('-') { -1.0 } else { 1.0 } * f64::INFINITY),
        Some(_) => Some(f64::NAN),
        None => (unsigned.starts_with("nan(") && unsigned.ends_with(')')).then_some(f64::NAN),
    }
}

#[derive(Clone)]
pub struct Words<'a> {
    rest: &'a str,
    line: usize,
}

/// DOS tools end a file with Ctrl-Z, and others pad it with zeros.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1a' | '\0')
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn expect(&mut self, wanted: &'static str) -> Result<Word<'a>, BvhError> {
        self.next().ok_or(BvhError::Ends(wanted))
    }

    /// `quoted` is the keyword in backticks. The colon after one is optional, and may touch what follows.
    pub fn keyword(&mut self, quoted: &'static str) -> Result<(), BvhError> {
        let before = self.rest;
        let word = self.expect(quoted)?;
        let (text, after_colon) = word.text.split_once(':').unwrap_or((word.text, ""));
        if !text.eq_ignore_ascii_case(quoted.trim_matches(['`', ':'])) {
            return Err(word.unexpected(quoted));
        }
        let rest = &before[before.len() - self.rest.len() - after_colon.len()..];
        self.rest = rest.trim_start_matches([' ', '\t', ':']);
        Ok(())
    }

    /// No more words than this can follow, since each but the last has a character and a space.
    pub fn most_left(&self) -> usize {
        self.rest.len().div_ceil(2)
    }

    /// The rest of the line, up to any brace: a name may hold spaces.
    pub fn name(&mut self) -> &'a str {
        let (name, rest) = self.rest.split_at(self.rest.find(['\r', '\n', '{']).unwrap_or(self.rest.len()));
        self.rest = rest;
        name.trim()
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let start = self.rest.trim_start_matches(is_blank);
        let gap = &self.rest.as_bytes()[..self.rest.len() - start.len()];
        let ends_line = |&at: &usize| gap[at] == b'\n' || gap[at] == b'\r' && gap.get(at + 1) != Some(&b'\n');
        self.line += (0..gap.len()).filter(ends_line).count();
        let length = start.find(|next| is_blank(next) || next == '{' || next == '}');
        let (text, rest) = start.split_at(length.map_or(start.len(), |length| length.max(1)));
        self.rest = rest;
        (!text.is_empty()).then_some(Word { text, line: self.line })
    }
}
