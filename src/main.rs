//! The `kinetype` program.

fn main() -> std::process::ExitCode {
    kinetype::run_command_line()
}
