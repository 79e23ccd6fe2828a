//! Comments, which the parser drops, for files that rigprobe rewrites.

/// The comment on a line of YAML, if it has one.
pub fn comment_in(line: &str) -> Option<&str> {
    let mut starts =
        line.match_indices('#').map(|(at, _)| at).filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']));
    // A `#` inside quotes leaves the text before it unfinished.
    let is_whole = |text: &str| text.trim().is_empty() || serde_yaml::from_str::<serde::de::IgnoredAny>(text).is_ok();
    starts.find(|&at| is_whole(&line[..at])).map(|at| &line[at..])
}
