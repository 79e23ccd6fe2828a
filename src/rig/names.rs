//! Gives every node and clip of a file a name of its own.

use std::collections::{HashMap, HashSet};

/// An unnamed item is `{kind}{index}`, and the second `Head` is `Head~2`.
pub fn unique<'a>(kind: &str, written: impl IntoIterator<Item = Option<&'a str>>) -> Vec<String> {
    let written: Vec<_> = written.into_iter().map(|name| name.filter(|name| !name.is_empty())).collect();
    // A made-up name never takes one that the file really uses.
    let reserved: HashSet<&str> = written.iter().flatten().copied().collect();
    let mut taken = HashSet::new();
    let mut repeats = HashMap::new();
    let mut names = Vec::with_capacity(written.len());
    for (index, own) in written.iter().enumerate() {
        let stem = own.map_or_else(|| format!("{kind}{index}"), str::to_owned);
        let mut name = stem.clone();
        while taken.contains(&name) || (*own != Some(name.as_str()) && reserved.contains(name.as_str())) {
            let count: &mut usize = repeats.entry(stem.clone()).or_insert(1);
            *count += 1;
            name = format!("{stem}~{count}");
        }
        taken.insert(name.clone());
        names.push(name);
    }
    names
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_in_the_file_are_kept_and_the_rest_avoid_them() {
        let written = [None, Some("Head"), Some("Head"), Some("Head~2"), Some(""), Some("node0"), Some("Head")];
        let expected = ["node0~2", "Head", "Head~3", "Head~2", "node4", "node0", "Head~4"];
        assert_eq!(super::unique("node", written), expected);
    }
}
