//! `kinetype parse`.

use clap::Args;

use super::console::{self, CommandResult};
use super::scene_flags::SceneFlags;
use crate::api::Parsed;

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype parse --text 'Hello <b><wave>you</></>' --prefix 7")]
pub(super) struct ParseCommand {
    #[command(flatten)]
    scene: SceneFlags,
    /// Cut the display text after this many letters
    #[arg(long, value_name = "N")]
    prefix: Option<usize>,
}

impl ParseCommand {
    pub fn run(self) -> CommandResult {
        let chosen = self.scene.choose(&mut Vec::new())?;
        let parsed = Parsed::of_scene(&chosen.project, &chosen.scene, chosen.options.locale.as_deref());
        let parsed = parsed.map_err(|error| chosen.locate(error))?;
        console::print(|out| {
            parsed.write_json(self.prefix, out)?;
            writeln!(out)
        })
    }
}
