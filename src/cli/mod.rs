//! The command line, one file a command.

mod bake;
mod batch;
mod captions;
mod check;
mod completions;
mod console;
#[cfg(all(test, feature = "editor"))]
mod galleries;
mod hints;
mod info;
mod new;
mod open;
mod output_flags;
mod pack;
mod parse;
mod picture_flags;
mod presets;
mod problem_log;
mod program;
#[cfg(test)]
mod reference;
mod render;
mod rows;
mod sample;
mod scene_flags;
mod schema;
mod staging;
mod table_flags;
mod templates;
mod values;
mod watch;

pub use program::run_command_line;
