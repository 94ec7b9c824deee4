//! `kinetype render`.

use std::path::PathBuf;

use clap::Args;

use super::console::Outcome;
use super::picture::{Picture, format_for, format_help, format_named};
use super::source::Source;
use super::watch;
use crate::export::Format;

#[derive(Args)]
#[command(after_help = "Examples:
  kinetype render title.kinetype.json -o title.gif --scale 0.5
  kinetype render title.kinetype.json -o frames/title_%04d.png --fps 24
  kinetype render --text '<wave>Loading</>' --background none --loop -o loading.webp")]
pub(super) struct Render {
    #[command(flatten)]
    source: Source,
    /// The file to write; - is raw RGBA frames on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long, value_parser = format_named, help = format_help())]
    format: Option<Format>,
    /// Write again whenever an input changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    picture: Picture,
}

impl Render {
    pub fn run(self) -> Outcome {
        let format = format_for(&self.output, self.format)?;
        watch::repeat(self.watch, &self.source, |inputs| {
            let baked = self.source.baked(inputs)?;
            self.picture.export(&baked, format, &self.output, inputs)
        })
    }
}
