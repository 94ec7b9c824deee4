//! `kinetype bake`.

use std::path::PathBuf;

use clap::Args;

use super::console::{self, CommandError, CommandResult};
use super::scene_flags::SceneFlags;
use super::values;
use super::watch::WatchFlag;
use crate::files;

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype bake dialogue.kinetype.json --scene warning --locale de -o warning.ktb")]
pub(super) struct BakeCommand {
    #[command(flatten)]
    scene: SceneFlags,
    /// The file to write: compact .ktb, or .json
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Leave out the layout and artwork, for a host that draws its own text
    #[arg(long)]
    motion_only: bool,
    #[command(flatten)]
    watch: WatchFlag,
}

impl BakeCommand {
    pub fn run(self) -> CommandResult {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        if values::baked_extension(&extension).is_none() {
            let name = self.output.display();
            let message = format!("{name}: a baked file ends in .ktb or .json; for pictures use `kinetype render`");
            return Err(CommandError::Usage(message));
        }
        self.watch.repeat(&self.scene, |inputs| {
            let mut baked = match self.scene.baked_file(inputs)? {
                Some(baked) => baked,
                None => {
                    let output = self.scene.choose(inputs)?.bake_near(None)?;
                    console::report(&output.media.left_out_of_baked_file());
                    output.baked
                }
            };
            if self.motion_only {
                baked = baked.motion_only();
            }
            files::ensure_not_input(&self.output, inputs)?;
            Ok(baked.save(&self.output)?)
        })
    }
}
