//! The difference between two snapshots' texts, short enough to read.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// The most lines that a failure shows.
pub const SHORT_DIFF: usize = 40;

/// Each changed line beside the one that replaces it, under the heading of its table.
pub fn diff(old: &str, new: &str, most_lines: usize) -> String {
    let [old_lines, new_lines] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&old_lines, &new_lines);
    let mut lines = Vec::new();
    let mut shown_heading = None;
    for operation in diff.ops() {
        let changes: Vec<_> = diff.iter_changes(operation).collect();
        let side = |tag, sign: char| {
            changes
                .iter()
                .filter(move |change| change.tag() == tag)
                .map(move |change| format!("{sign}{}", change.value()))
        };
        let (mut removed, mut added) = (side(ChangeTag::Delete, '-'), side(ChangeTag::Insert, '+'));
        let pairs = std::iter::from_fn(|| Some([removed.next(), added.next()]).filter(|pair| *pair != [None, None]));
        let changed: Vec<_> = pairs.flatten().flatten().collect();
        let above = &new_lines[..operation.new_range().start.min(new_lines.len())];
        let heading = above.iter().rposition(|line| line.is_empty()).and_then(|blank| above.get(blank + 1));
        if !changed.is_empty() && heading != shown_heading {
            lines.extend(heading.map(|heading| format!(" {heading}")));
            shown_heading = heading;
        }
        lines.extend(changed);
    }
    if lines.len() > most_lines {
        let hidden = lines.split_off(most_lines).len();
        lines.push(format!(" … and {hidden} more lines"));
    }
    lines.join("\n")
}
