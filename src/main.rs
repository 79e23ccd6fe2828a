//! The `rigprobe` binary.

fn main() -> std::process::ExitCode {
    rigprobe::command_line()
}
