//! One invalid case to a file in `harness/invalid`, against the message that it gets.

mod support;

use std::path::Path;

use support::{Project, REPOSITORY};

fn message(path: &Path, case: Vec<u8>) -> datatest_stable::Result<()> {
    let name = path.file_stem().ok_or("the file has no name")?.to_string_lossy();
    let project = Project::new();
    project.write(&format!("cases/{name}.yaml"), case);
    project.add_scene("walk_good");
    let output = project.rigprobe("run").expect(2, "0 passed, 0 failed, 1 error");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(REPOSITORY).join("harness/invalid/messages"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let message: Vec<_> = output.stdout.lines().skip(1).take_while(|line| !line.contains("rerun  ")).collect();
    settings.bind(|| insta::assert_snapshot!(name.as_ref(), message.join("\n")));
    Ok(())
}

datatest_stable::harness! {
    { test = message, root = "harness/invalid", pattern = r"\.yaml$" },
}
