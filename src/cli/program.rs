//! The program's arguments, and the list of its commands.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::console::{self, CommandResult};
use super::{
    bake, batch, captions, check, completions, info, new, open, pack, parse, presets, render, sample, schema, templates,
};

const EXAMPLES: &str = "Examples:
  kinetype                                    Open the editor
  kinetype title.kinetype.json                Open a project in the editor
  kinetype render title.kinetype.json -o title.mov
  kinetype render --text 'Level <wave>complete</>!' --effect pop_in --effect fade_out -o done.gif
  kinetype bake dialogue.kinetype.json --locale ja -o line.ktb
  kinetype batch dialogue.kinetype.json --strings lines.csv -o baked
  kinetype captions --subtitles film.srt --effect pop_in -o captions.mov";

/// Kinetype: a studio that animates text letter by letter.
#[derive(Parser)]
#[command(name = "kinetype", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(super) struct ProgramArguments {
    /// A project to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<ProgramCommand>,
}

#[derive(Subcommand)]
enum ProgramCommand {
    /// Write a starter project or a template; never overwrites
    New(new::NewCommand),
    /// Load, bake and lay out every scene and language
    Check(check::CheckCommand),
    /// Write the baked animation, as .ktb or .json
    Bake(bake::BakeCommand),
    /// Write a project with its fonts, images, sounds and tables as one .ktp file
    Pack(pack::PackCommand),
    /// Write pictures, video, Lottie or HTML
    Render(render::RenderCommand),
    /// Print the state of every letter, one JSON line for each time
    Sample(sample::SampleCommand),
    /// Print the duration, fingerprints, events and layout
    Info(info::InfoCommand),
    /// Print what the markup means, as JSON
    Parse(parse::ParseCommand),
    /// Bake or render each row and language of a string table
    Batch(batch::BatchCommand),
    /// Render the cues of a subtitle file as one animated track
    Captions(captions::CaptionsCommand),
    /// List the presets, or print one as a blueprint file
    Presets(presets::PresetsCommand),
    /// List the templates that `new` can start from
    Templates,
    /// Print the JSON Schema of a project file
    Schema,
    /// Print completions for a shell
    Completions(completions::CompletionsCommand),
}

/// Runs the `kinetype` program on the process's arguments. It is here for that binary, and is not part of the API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let ProgramArguments { file, command } = ProgramArguments::parse();
    let result = match command {
        Some(command) => {
            console::handle_interrupts();
            command.run()
        }
        None => open::open_editor(file, &ProgramArguments::command()),
    };
    console::exit_code(result)
}

impl ProgramCommand {
    fn run(self) -> CommandResult {
        match self {
            Self::New(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Bake(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Parse(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Captions(command) => command.run(),
            Self::Presets(command) => command.run(),
            Self::Templates => templates::list_templates(),
            Self::Schema => schema::print_schema(),
            Self::Completions(command) => command.run(ProgramArguments::command()),
        }
    }
}
