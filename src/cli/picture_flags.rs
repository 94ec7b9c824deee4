//! The flags that shape pictures, and running an export from them.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, CommandResult};
use super::output_flags::OutputTarget;
use super::values;
use crate::export::{ExportFailure, ExportJob, ExportSettings, FileSize, Footage, Format, Output, Quality};
use crate::render::RendererKind;
use crate::runtime::{Color, Problem};

#[derive(Args, Clone)]
#[command(next_help_heading = "Picture")]
pub(super) struct PictureFlags {
    /// One frame, at this time
    #[arg(long, value_name = "T", value_parser = values::seconds, allow_negative_numbers = true)]
    time: Option<f64>,
    /// The time of the first frame
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_negative_numbers = true)]
    start: Option<f64>,
    /// Seconds to write [default: to the scene's end]
    #[arg(long, value_name = "S", value_parser = values::duration, allow_negative_numbers = true)]
    duration: Option<f64>,
    /// Frames a second, such as 30, 29.97 or 24000/1001
    #[arg(long, value_name = "N", value_parser = values::positive_ratio, allow_negative_numbers = true)]
    fps: Option<f64>,
    /// Multiplies the size
    #[arg(long, value_name = "X", value_parser = values::positive_ratio, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The frame's size, in which the canvas is fitted
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// A colour, or none
    #[arg(long, value_name = "COLOUR", value_parser = values::color)]
    background: Option<Color>,
    /// Write one seamless cycle of the settled text
    #[arg(long = "loop")]
    looped: bool,
    /// From 1 to 100, for a smaller GIF, APNG, WebP or video [default: 90, but lossless for APNG and WebP]
    #[arg(long, value_name = "Q", value_parser = values::quality, allow_negative_numbers = true)]
    quality: Option<Quality>,
    /// Hide the bands of a GIF's gradients in a fine pattern
    #[arg(long)]
    dither: bool,
    /// Lower the quality and then the rate until the file fits this size, such as 500KB or 8MB
    #[arg(long, value_name = "SIZE", value_parser = values::file_size, allow_hyphen_values = true)]
    max_size: Option<FileSize>,
    /// What draws the frames: fast, or tiny-skia, the reference [default: fast]
    #[arg(long, value_name = "NAME", value_parser = values::choice::<RendererKind>)]
    renderer: Option<RendererKind>,
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl PictureFlags {
    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    fn settings(&self, format: Format) -> ExportSettings {
        ExportSettings {
            format,
            time: self.time,
            start: self.start,
            duration: self.duration,
            fps: self.fps,
            scale: self.scale,
            size: self.size,
            background: self.background,
            looped: self.looped,
            quality: self.quality,
            dithers: self.dither,
            most_size: self.max_size,
            threads: self.threads(),
            renderer: self.renderer.unwrap_or_default(),
        }
    }

    /// Exports with a progress bar, and prints the warnings.
    pub fn export(&self, footage: &dyn Footage, target: OutputTarget<'_>, inputs: &[PathBuf]) -> CommandResult {
        let bar = console::progress_bar(1, "frames");
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        let warnings = run_job(footage, &self.settings(target.format), target.path, inputs, &progress)?;
        bar.finish_and_clear();
        console::report(&warnings);
        Ok(())
    }

    /// For one of many exports that run side by side. It prints nothing, and returns the warnings.
    pub fn export_on_this_thread(
        &self,
        footage: &dyn Footage,
        target: OutputTarget<'_>,
        inputs: &[PathBuf],
    ) -> Result<Vec<Problem>, ExportFailure> {
        let settings = ExportSettings {
            threads: Some(1),
            ..self.settings(target.format)
        };
        run_job(footage, &settings, target.path, inputs, &|_, _| ())
    }
}

/// An export that Ctrl+C stops.
fn run_job(
    footage: &dyn Footage,
    settings: &ExportSettings,
    path: &Path,
    inputs: &[PathBuf],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Problem>, ExportFailure> {
    let _under_way = console::EXPORTS.read();
    let output = if path == Path::new("-") {
        Output::Standard
    } else {
        Output::File(path)
    };
    let job = ExportJob {
        footage,
        settings,
        output,
        inputs,
        progress,
        cancel: &console::INTERRUPTED,
    };
    job.run()
}
