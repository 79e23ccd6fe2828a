//! A few samples that stand for many.

use std::ops::Range;

const SURVEY: usize = 48;

/// Up to `most` samples, evenly spread, with both ends.
pub fn spread(span: &Range<usize>, most: usize) -> Vec<usize> {
    let gaps = span.len().min(most).saturating_sub(1).max(1);
    (0..span.len().min(most)).map(|index| span.start + (index * (span.len() - 1) + gaps / 2) / gaps).collect()
}

/// Enough to learn how a run moves.
pub fn survey(span: &Range<usize>) -> Vec<usize> {
    spread(span, SURVEY)
}
