//! The `kinetype` program, marked for Windows as one that has only windows.
//!
//! Such a program gets no console from a double click. Shells neither wait for it nor show what it prints, so commands
//! need the other one.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    kinetype::run_command_line()
}
