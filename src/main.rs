//! The `rigprobe` binary.

fn main() -> std::process::ExitCode {
    rigprobe::Harness::new("cases").command_line()
}
