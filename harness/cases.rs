//! Runs the project's own cases, just as a user's crate would.

fn main() -> std::process::ExitCode {
    rigprobe::Harness::new("cases").allow_commands().run()
}
