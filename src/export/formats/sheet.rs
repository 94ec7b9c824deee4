//! A sprite sheet, and a list of its frames in the JSON that Aseprite and TexturePacker write.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};

use serde_json::json;

use super::FormatInfo;
use super::png::encoder;
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::frame_times::FrameTimes;
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::files;
use crate::runtime::{Problem, ProblemKind, limits};

pub const FORMAT: FormatInfo = FormatInfo {
    is_one_file: false,
    ..FormatInfo::new(
        "Sprite sheet",
        "All frames in one PNG, listed in a JSON file beside it.",
        &["png"],
        write,
    )
};

const BYTES_A_PIXEL: usize = 4;
const BYTES_A_CHUNK: usize = 1 << 16;

/// How the frames lie on the sheet.
#[derive(Clone, Copy)]
struct SheetGrid {
    frame_width: usize,
    frame_height: usize,
    columns: usize,
    rows: usize,
}

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let path = target.path()?;
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    {
        let message = "this is the name of the sheet's list; name the sheet .png";
        return Err(Problem::error(ProblemKind::Unwritable, message).in_file(path).into());
    }
    let grid = SheetGrid::new(run.plan.frames.count, run.plan.size)?;
    let list_path = path.with_extension("json");
    let mut list = target.create(&list_path)?;
    let text = list_text(path, grid, &run.plan.frames);
    list.write_all(text.as_bytes())
        .map_err(|error| files::write_error(&list_path, &error))?;
    target.write(|file| write_picture(run, grid, file))?;
    Ok(list.commit()?)
}

impl SheetGrid {
    /// Columns and rows that make the sheet about square, within the limit on its sides.
    fn new(count: usize, frame_size: [u32; 2]) -> Result<Self, Problem> {
        let [frame_width, frame_height] = frame_size.map(|side| side as usize);
        let most_columns = limits::SIDE.most as usize / frame_width;
        let most_rows = limits::SIDE.most as usize / frame_height;
        let square = ((count * frame_height) as f64 / frame_width as f64).sqrt().ceil() as usize;
        let columns = square.max(count.div_ceil(most_rows)).clamp(1, count.min(most_columns));
        let rows = count.div_ceil(columns);
        limits::SIDE.check((rows * frame_height) as u64).map_err(|error| {
            error.reworded(|limit| {
                format!(
                    "a sheet of {count} frames is {limit}, or at most {} frames",
                    most_columns * most_rows
                )
            })
        })?;
        Ok(Self {
            frame_width,
            frame_height,
            columns: count.div_ceil(rows),
            rows,
        })
    }

    fn width(self) -> usize {
        self.columns * self.frame_width
    }

    fn height(self) -> usize {
        self.rows * self.frame_height
    }
}

fn list_text(picture: &Path, grid: SheetGrid, frames: &FrameTimes) -> String {
    let SheetGrid {
        frame_width,
        frame_height,
        columns,
        rows,
    } = grid;
    let entry = |frame: usize| {
        let x = frame % columns * frame_width;
        let y = frame / columns * frame_height;
        let entry = json!({
            "filename": frame.to_string(),
            "frame": { "x": x, "y": y, "w": frame_width, "h": frame_height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": frame_width, "h": frame_height },
            "sourceSize": { "w": frame_width, "h": frame_height },
            "duration": frames.ticks(frame, 1000.0),
            "time": frames.time(frame),
        });
        entry.to_string()
    };
    // Phaser and other readers of Aseprite's JSON make one animation of each tag, and none without.
    let whole_animation = json!({
        "name": picture.file_stem().unwrap_or_default().to_string_lossy(),
        "from": 0,
        "to": frames.count - 1,
        "direction": "forward",
    });
    let meta = json!({
        "app": "kinetype",
        "image": picture.file_name().unwrap_or_default().to_string_lossy(),
        "format": "RGBA8888",
        "size": { "w": grid.width(), "h": grid.height() },
        "scale": "1",
        "fps": frames.fps,
        "columns": columns,
        "rows": rows,
        "frameTags": [whole_animation],
    });
    let entries: Vec<String> = (0..frames.count).map(entry).collect();
    format!("{{\"frames\":[\n{}\n],\n\"meta\":{meta}}}\n", entries.join(",\n"))
}

/// One row of frames is held at a time. The encoder's stream cannot cross threads, so the rows are sent to it.
fn write_picture(run: &ExportRun<'_>, grid: SheetGrid, file: &mut impl Write) -> Result<(), FormatError> {
    let mut writer = encoder(file, [grid.width() as u32, grid.height() as u32]).write_header()?;
    let mut stream = writer.stream_writer_with_size(BYTES_A_CHUNK)?;
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::scope(|scope| {
        let drawing = scope.spawn(move || draw_rows(run, grid, sender));
        for row in receiver {
            stream.write_all(&row)?;
        }
        drawing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    stream.finish()?;
    Ok(writer.finish()?)
}

fn draw_rows(run: &ExportRun<'_>, grid: SheetGrid, rows: SyncSender<Vec<u8>>) -> Result<(), FormatError> {
    let sheet_stride = grid.width() * BYTES_A_PIXEL;
    let frame_stride = grid.frame_width * BYTES_A_PIXEL;
    let mut row = Vec::new();
    run.each_picture(|index, pixels| {
        let column = index % grid.columns;
        row.resize(sheet_stride * grid.frame_height, 0);
        for (sheet_line, frame_line) in row.chunks_mut(sheet_stride).zip(pixels.chunks(frame_stride)) {
            sheet_line[column * frame_stride..][..frame_stride].copy_from_slice(frame_line);
        }
        if column + 1 == grid.columns || index + 1 == run.plan.frames.count {
            rows.send(std::mem::take(&mut row)).map_err(io::Error::other)?;
        }
        Ok(())
    })
}
