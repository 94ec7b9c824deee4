//! The Lottie file around its layers.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::items::ItemWriter;
use super::layer_list::LayerList;
use super::layers::{RecordedText, image_id};
use super::paints::lost_looks;
use super::recording::Recording;
use super::typography::lost_typography;
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::formats::{FormatInfo, Rehearsal, png};
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::runtime::draw::Shapes;
use crate::runtime::{Artwork, Problem, ProblemKind};

pub const FORMAT: FormatInfo = FormatInfo {
    // Baked files end in `.json` too.
    is_chosen_by_extension: false,
    rehearsal: Rehearsal::Whole,
    ..FormatInfo::new(
        "Lottie",
        "Shapes and keys for apps and the web, sharp at any size.",
        &["json"],
        write,
    )
};

const NO_MOTION_BLUR: &str = "Lottie has no motion blur, so what moves stays sharp";
const LONGEST_NAME: usize = 60;
/// Players are slow to load a file of more bytes than this.
const LARGE_FILE: usize = 5_000_000;

struct CountingWriter<W> {
    output: W,
    bytes: usize,
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write(bytes)?;
        self.bytes += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let baked = run.scene()?;
    baked.check_size_as_text()?;
    let scene = baked.drawable()?;
    let plan = &run.plan;
    let mut warnings = Vec::new();
    target.write(|file| {
        let head = json!({
            "v": "5.7.4",
            "nm": baked.plain_text().chars().take(LONGEST_NAME).collect::<String>(),
            "ddd": 0,
            "fr": plan.frames.fps,
            "ip": 0,
            "op": plan.frames.count,
            "w": plan.size[0],
            "h": plan.size[1],
        });
        // Layers are written as they are made, since a tree of them all would be many times the file's size.
        let head = head.to_string();
        let mut file = CountingWriter { output: file, bytes: 0 };
        write!(file, "{},", head.strip_suffix('}').unwrap_or(&head))?;
        let mut list = LayerList::new(plan, &mut file, &image_assets(scene.artwork)?)?;
        for warning in lost_looks(scene.artwork).chain(lost_typography(scene)) {
            list.warn(warning);
        }
        if plan.has_motion_blur {
            list.warn(NO_MOTION_BLUR);
        }
        match scene.items {
            Some(items) => ItemWriter::write_all(baked, items, run, &mut list)?,
            None => {
                let text = RecordedText {
                    recording: &Recording::of(baked, run)?,
                    glyphs: &scene.motion.glyphs,
                    shapes: &Shapes::new(scene.artwork.clone()),
                };
                text.write_alone(&mut list)?;
            }
        }
        warnings = list.finish()?;
        file.write_all(b"}\n")?;
        warnings.extend(size_warning(file.bytes));
        Ok(())
    })?;
    target.warnings.extend(warnings);
    Ok(())
}

fn size_warning(bytes: usize) -> Option<Problem> {
    if bytes <= LARGE_FILE {
        return None;
    }
    let message = format!(
        "the size of this Lottie file is {:.1} MB, which is slow to load; export less text or a shorter time, such as \
         one loop, or use a web page or a video",
        bytes as f64 / 1e6
    );
    Some(Problem::warning(ProblemKind::OverLimit, message))
}

fn image_assets(artwork: &Artwork) -> Result<Vec<Value>, FormatError> {
    let mut assets = Vec::new();
    for (index, image) in (0..).zip(&artwork.images) {
        let data = STANDARD.encode(png::encode(&image.rgba, [image.width, image.height])?);
        let address = format!("data:image/png;base64,{data}");
        assets
            .push(json!({ "id": image_id(index), "w": image.width, "h": image.height, "u": "", "p": address, "e": 1 }));
    }
    Ok(assets)
}
