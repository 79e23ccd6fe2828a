//! Unbroken runs of samples, and how notes and programs are told of them.

use std::ops::Range;

use crate::probe::Recording;

/// The unbroken runs in rising indices.
pub fn unbroken(indices: &[usize]) -> impl Iterator<Item = Range<usize>> {
    indices.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len())
}

/// The unbroken runs of indices at which something holds.
pub fn runs(within: Range<usize>, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    unbroken(&within.filter(|&index| holds(index)).collect::<Vec<_>>()).collect()
}

/// The one of these rising stretches that has the sample in it.
pub fn holding(stretches: &[Range<usize>], sample: usize) -> Option<&Range<usize>> {
    stretches.get(stretches.partition_point(|stretch| stretch.end <= sample)).filter(|stretch| stretch.start <= sample)
}

fn ends(samples: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    unbroken(samples).map(|run| [run.start, run.end - 1])
}

pub fn frame_ranges(run: &Recording, samples: &[usize]) -> Vec<[i64; 2]> {
    ends(samples).map(|ends| ends.map(|sample| run.frame(sample))).collect()
}

/// `frames 3 to 9, frame 12 and 2 more`.
pub fn in_words(run: &Recording, samples: &[usize]) -> String {
    const MOST: usize = 3;
    let shown: Vec<_> = ends(samples).take(MOST).map(|[first, last]| run.frames(first, last)).collect();
    match ends(samples).count() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
