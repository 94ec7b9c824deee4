//! `kinetype presets`.

use clap::Args;

use super::console::{self, CommandResult};
use crate::project::presets;
use crate::runtime::{Problem, ProblemKind, suggestion};

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype presets --export wave > my_wave.blueprint.json")]
pub(super) struct PresetsCommand {
    /// Print this preset as a blueprint file
    #[arg(long, value_name = "NAME")]
    export: Option<String>,
}

impl PresetsCommand {
    pub fn run(self) -> CommandResult {
        match &self.export {
            Some(name) => export(name),
            None => list(),
        }
    }
}

fn list() -> CommandResult {
    console::print(|out| {
        for preset in &presets::ALL {
            let description = &preset.blueprint().description;
            writeln!(out, "{:<12} {:<5} {description}", preset.name, preset.kind.name())?;
        }
        Ok(())
    })
}

fn export(name: &str) -> CommandResult {
    let Some(preset) = presets::find(name) else {
        let hint = suggestion(name, presets::ALL.iter().map(|preset| preset.name));
        return Err(Problem::error(
            ProblemKind::UnknownEffect,
            format!("no preset is named \"{name}\"{hint}"),
        )
        .into());
    };
    console::print(|out| out.write_all(preset.source.as_bytes()))
}
