//! `kinetype render`.

use clap::Args;

use super::console::CommandResult;
use super::output_flags::OutputFlags;
use super::picture_flags::PictureFlags;
use super::scene_flags::SceneFlags;
use crate::export::{SceneExport, SceneSources};

#[derive(Args)]
#[command(after_help = "Examples:
  kinetype render title.kinetype.json -o title.gif --scale 0.5 --max-size 500KB
  kinetype render title.kinetype.json -o frames/title_%04d.png --fps 24
  kinetype render --text '<wave>Loading</>' --background none --loop -o loading.webp")]
pub(super) struct RenderCommand {
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

impl RenderCommand {
    pub fn run(self) -> CommandResult {
        let target = self.output.target()?;
        self.output.watch.repeat(&self.scene, |inputs| {
            if let Some(baked) = self.scene.baked_file(inputs)? {
                return self.picture.export(&baked, target, inputs);
            }
            let chosen = self.scene.choose(inputs)?;
            let output = chosen.bake_near(target.format.info().holds.first_caption_time())?;
            let sources = SceneSources {
                project: &chosen.project,
                scene: &chosen.scene,
                options: &chosen.options,
                shaper: &chosen.shaper,
            };
            self.picture
                .export(&SceneExport::from_sources(sources, &output), target, inputs)
        })
    }
}
