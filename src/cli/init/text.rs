//! Checks as the text of case files.

use std::path::Path;

use super::asset::Asset;
use super::check::Check;
use crate::base::files;
use crate::base::yaml::{comment, flow_list, literal};

/// The `_defaults.yaml` of a rig's cases, which are in `folder`.
pub fn defaults(asset: &Asset, folder: &Path) -> String {
    let (file, folder) = (files::absolute(&asset.file), files::absolute(folder));
    // A path that climbs to the top of the file system would not survive a move either.
    let is_near = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count() > 1;
    let path = pathdiff::diff_paths(&file, &folder).filter(|_| is_near).unwrap_or(file);
    let keys = asset.keys.iter().map(|key| format!("  {}: {}   # {}\n", key.name, literal(&key.value), key.why));
    format!(
        "# Every case in this folder starts from these keys.\nrig:\n  file: {}\n{}",
        literal(&files::with_slashes(&path)),
        keys.collect::<String>()
    )
}

/// One case, of checks that share their clips and their schedule. `notes` are lines of comment.
pub fn case(asset: &Asset, checks: &[&Check], notes: &[String]) -> String {
    let Check { clips, schedule, .. } = checks[0];
    let is_all = asset.rig.clips.iter().map(|clip| &clip.name).eq(clips) || asset.rig.clips.is_empty();
    let mut lines = vec!["matrix:".to_owned()];
    lines.extend(notes.iter().map(|note| format!("  {}", comment(note))));
    lines.push(format!(
        "  clip: {}",
        if is_all { "all".to_owned() } else { flow_list(clips.iter().map(|clip| literal(clip))) }
    ));
    lines.push("schedule:\n  clip: $clip".to_owned());
    lines.extend(schedule.iter().map(|key| format!("  {key}")));
    lines.push("expect:".to_owned());
    lines.extend(checks.iter().map(|check| format!("  # {}\n  - {}", check.comment, check.probe)));
    lines.join("\n") + "\n"
}
