//! `docs/reference.md`.

use super::catalogue::Entry;
use super::{by_family, summary, wrapped};

const HEAD: &str = "\
# Probe reference

This page describes every probe, with a case that passes and a change that makes it fail; tests run both. All take the
[common keys](probes.md#keys-that-every-probe-takes). `walk.glb` stands for a character of yours, `face.glb` for one with
morphs, and `line.wav` for speech. A `snapshot` passes once it is stored.

`rigprobe explain PROBE` prints one entry. `rigprobe explain --markdown` writes this page from the probes' source.
";

pub fn page(entries: &[Entry]) -> String {
    let mut page = HEAD.to_owned();
    for (family, entries) in by_family(entries) {
        let (title, link) = family.page();
        page += &format!("\n| [{title}]({link}) | What it does |\n|---|---|\n");
        page.extend(entries.iter().map(|(name, probe)| format!("| [`{name}`](#{name}) | {} |\n", summary(probe))));
    }
    page.extend(entries.iter().map(section));
    page
}

fn section((name, probe): &Entry) -> String {
    let mut text = format!("\n## {name}\n");
    text.extend(probe.paragraphs().map(|paragraph| format!("\n{}\n", wrapped(paragraph, 0))));
    let (title, link) = probe.family.page();
    text += &format!("\nSee also [{title}]({link}).\n");
    if !probe.keys.is_empty() {
        text += "\n| Key | Meaning |\n|---|---|\n";
        text.extend(probe.arguments().map(|(key, about)| format!("| `{key}` | {} |\n", about.replace('\n', " "))));
    }
    if let Some(example) = &probe.example {
        let changes: String = example.changes().map(|(sound, faulty)| format!("-{sound}\n+{faulty}\n")).collect();
        text += &format!("\n```yaml\n# cases/{name}.yaml\n{}```\n\n```diff\n{changes}```\n", example.case);
    }
    text
}
