//! Changes entries of `_known.yaml`, and keeps what people wrote round them.

use std::collections::HashMap;
use std::fs::File;

use super::Known;
use crate::base::mistake::Mistake;
use crate::base::{files, limits, yaml};
use crate::run::defect::{Amendment, Defect, Fault};

const HEADING: &str =
    "# Known defects, by test. A new or worse fault fails, and so does an entry that is fixed or has no test.
# Values are in metres, seconds, degrees or as ratios. `rigprobe run --record-known` keeps comments and reasons.
";

impl Known {
    /// The file is read again under a lock, since another run may have amended it meanwhile.
    pub fn amend(&self, amendments: &[(&str, &Amendment)]) -> Result<(), Mistake> {
        let top = files::folder_of(&self.path);
        let _lock = files::lock_folder(top, File::lock);
        let text = Self::read(top)?.amended(amendments);
        limits::YAML_BYTES.check(text.len() as u64).map_err(Mistake::new)?;
        files::Folder::by_default(top, "give the folder that it leads to")
            .write(&self.path, text.as_bytes())
            .map_err(Mistake::new)
    }

    fn amended(&self, amendments: &[(&str, &Amendment)]) -> String {
        let (mut text, blocks, footer) = self.blocks();
        let by_name: HashMap<_, _> = amendments.iter().copied().collect();
        for (name, block) in blocks {
            match by_name.get(name.as_str()) {
                None => text += &block,
                Some(Amendment::Remove) => {}
                Some(Amendment::Set(defect)) => {
                    text.extend(block.lines().filter_map(yaml::comment_in).flat_map(|comment| [comment, "\n"]));
                    text += &entry(&name, &Defect { reason: self.defects[&name].reason.clone(), ..defect.clone() });
                }
            }
        }
        for &(name, amendment) in amendments.iter().filter(|(name, _)| !self.defects.contains_key(*name)) {
            if let Amendment::Set(defect) = amendment {
                text += &entry(name, defect);
            }
        }
        text + &footer
    }

    /// The comments at the top, each entry's text with the comments above it, and the comments at the end.
    fn blocks(&self) -> (String, Vec<(String, String)>, String) {
        let (mut heading, mut blocks, mut footer) = (String::new(), Vec::<String>::new(), String::new());
        for line in self.text.lines().map(|line| format!("{line}\n")) {
            // Once an entry has begun, an indented line is part of it, whatever it starts with.
            let start = if blocks.is_empty() { line.trim_start_matches([' ', '\t']) } else { &line };
            if start.starts_with(['#', '\n']) || line.starts_with("---") {
                let comments = if blocks.is_empty() { &mut heading } else { &mut footer };
                comments.push_str(&line);
                continue;
            }
            let text = std::mem::take(&mut footer) + &line;
            match blocks.last_mut().filter(|_| line.starts_with([' ', '}', ':'])) {
                Some(block) => *block += &text,
                None => blocks.push(text),
            }
        }
        if heading.is_empty() {
            heading = HEADING.to_owned();
        }
        // A file that is not laid out one entry after another, at the margin, is written anew.
        if blocks.len() != self.names.len() || blocks.iter().any(|block| block.starts_with(['{', ' '])) {
            blocks = self.names.iter().map(|name| entry(name, &self.defects[name])).collect();
        }
        (heading, self.names.iter().cloned().zip(blocks).collect(), footer)
    }
}

fn entry(name: &str, Defect { value, reason, breach, faults }: &Defect) -> String {
    let mut text = format!("{}\n  value: {value}\n", yaml::key(name));
    text += if *breach { "  breach: true\n" } else { "" };
    text += if faults.is_empty() { "" } else { "  faults:\n" };
    for Fault { of, kind, during: [from, to], size } in faults {
        let of = if of.is_empty() { String::new() } else { format!("of: {}, ", yaml::scalar(of)) };
        let kind = kind.as_ref().map_or_else(String::new, |kind| format!("kind: {}, ", yaml::scalar(kind)));
        text += &format!("    - {{ {of}{kind}during: [{from}, {to}], size: {size} }}\n");
    }
    text + &format!("  reason: {}\n", yaml::scalar(reason.as_deref().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::known::FILE_NAME;

    #[test]
    fn indented_lines_at_the_top_survive_a_new_entry() {
        let added = Amendment::Set(Defect { value: 2.0, reason: None, breach: false, faults: Vec::new() });
        for (heading, entries) in [("# one\n  # two\n", "a:\n  value: 1\n"), ("# one\n", "  a:\n    value: 1\n")] {
            let top = tempfile::tempdir().unwrap();
            std::fs::write(top.path().join(FILE_NAME), [heading, entries].concat()).unwrap();
            Known::read(top.path()).unwrap().amend(&[("b", &added)]).unwrap();
            let known = Known::read(top.path()).unwrap();
            assert_eq!(known.names(), ["a", "b"]);
            assert!(known.text.starts_with(heading) && known.defects["a"].value == 1.0, "{}", known.text);
        }
    }
}
