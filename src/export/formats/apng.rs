//! Animated PNG. Each frame holds the rectangle that changed, in a palette if all the frames fit one.

use std::io;

use png::chunk;

use super::palette::{ColorCounts, ColorMatcher, choose_colors, color_count};
use super::png::encoder;
use super::{FormatInfo, Loss, Playing, deflate};
use crate::export::Quality;
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::fraction::Fraction;
use crate::export::frame::ExportFrame;
use crate::export::output::Target;
use crate::export::patch::{Patch, Pixel};
use crate::export::run::ExportRun;

pub const FORMAT: FormatInfo = FormatInfo {
    playing: Playing::Repeating,
    loss: Loss::OnRequest,
    ..FormatInfo::new("Animated PNG", "Lossless, with alpha, for browsers.", &["apng"], write)
};

const ENDLESS_PLAYS: u32 = 0;
/// A frame stays when its time is over.
const KEEP: u8 = 0;
const MOST_COLORS: usize = 256;

struct CompressedFrame {
    /// The content of its control chunk, but for the sequence number.
    control: Vec<u8>,
    data: Vec<u8>,
}

/// How a frame meets the one before.
#[derive(Clone, Copy)]
enum Blend {
    Replace = 0,
    Over = 1,
}

/// What each byte of a row is written as a difference from.
#[derive(Clone, Copy)]
enum Filter {
    None = 0,
    Up = 2,
    Paeth = 4,
}

/// One way to write a frame.
struct Form {
    blend: Blend,
    /// Each starts with its filter.
    rows: Vec<u8>,
    trial_size: usize,
}

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let frames = run.plan.frames;
    target.write(|file| {
        let palette = palette_for(run)?;
        let mut encoder = encoder(file, run.plan.size);
        if let Some(colors) = &palette {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(Vec::from_iter(colors.iter().flat_map(|color| &color[..3]).copied()));
            if colors.iter().any(|[.., alpha]| *alpha < u8::MAX) {
                encoder.set_trns(Vec::from_iter(colors.iter().map(|[.., alpha]| *alpha)));
            }
        }
        // The library's own animation compresses on the writing thread, so it is handed finished chunks.
        let mut writer = encoder.write_header()?;
        writer.write_chunk(
            chunk::acTL,
            [frames.count as u32, ENDLESS_PLAYS]
                .map(u32::to_be_bytes)
                .as_flattened(),
        )?;
        let mut next_number = 0_u32;
        let mut numbered = |content: &[u8]| {
            let bytes = [&next_number.to_be_bytes(), content].concat();
            next_number += 1;
            bytes
        };
        let compress = |frame: &mut ExportFrame<'_>| compress(frame, palette.as_deref(), frames.delay(frame.index));
        run.each_frame(compress, |frame, compressed| {
            writer.write_chunk(chunk::fcTL, &numbered(&compressed.control))?;
            if frame.index == 0 {
                writer.write_chunk(chunk::IDAT, &compressed.data)?;
            } else {
                writer.write_chunk(chunk::fdAT, &numbered(&compressed.data))?;
            }
            Ok(())
        })?;
        Ok(writer.finish()?)
    })
}

/// None if the frames must keep more colours than a palette has.
fn palette_for(run: &ExportRun<'_>) -> Result<Option<Vec<Pixel>>, FormatError> {
    if let Some(quality) = run.plan.quality.filter(|quality| *quality < Quality::BEST) {
        let counts = ColorCounts::of_frames(run, usize::MAX, Some)?;
        return Ok(Some(choose_colors(&counts, color_count(quality, MOST_COLORS))));
    }
    let counts = ColorCounts::of_frames(run, MOST_COLORS, Some)?;
    Ok((counts.len() <= MOST_COLORS).then(|| choose_colors(&counts, MOST_COLORS)))
}

fn compress(
    frame: &mut ExportFrame<'_>,
    palette: Option<&[Pixel]>,
    seconds: f64,
) -> Result<CompressedFrame, FormatError> {
    let patch = frame.changes(1)?;
    if let Some(colors) = palette {
        let mut matcher = ColorMatcher::new(colors, false);
        let patch = patch.map(|pixel, x, y| matcher.index_of(pixel, x, y)).trimmed();
        return Ok(CompressedFrame {
            control: frame_control(&patch, seconds, Blend::Replace),
            data: deflate::compress(&filtered(&patch.now, patch.width, Filter::None))?,
        });
    }
    let row_length = patch.width * size_of::<Pixel>();
    let form_of = |pixels: &[Pixel], blend: Blend, filter: Filter| -> io::Result<Form> {
        let rows = filtered(pixels.as_flattened(), row_length, filter);
        let trial_size = deflate::trial_size(&rows)?;
        Ok(Form {
            blend,
            rows,
            trial_size,
        })
    };
    let smaller = |best: Form, other: Form| {
        if other.trial_size < best.trial_size {
            other
        } else {
            best
        }
    };
    let mut best = form_of(&patch.now, Blend::Replace, Filter::None)?;
    for filter in [Filter::Up, Filter::Paeth] {
        best = smaller(best, form_of(&patch.now, Blend::Replace, filter)?);
    }
    if let Some(overlay) = patch.overlay() {
        best = smaller(best, form_of(&overlay, Blend::Over, Filter::None)?);
    }
    Ok(CompressedFrame {
        control: frame_control(&patch, seconds, best.blend),
        data: deflate::compress(&best.rows)?,
    })
}

/// [`Filter::Paeth`] is for whole pixels alone.
fn filtered(bytes: &[u8], row_length: usize, filter: Filter) -> Vec<u8> {
    const STEP: usize = size_of::<Pixel>();
    let mut rows = Vec::with_capacity(bytes.len() + bytes.len() / row_length);
    let blank = vec![0; row_length];
    let mut above = blank.as_slice();
    for row in bytes.chunks(row_length) {
        let less_above = row.iter().zip(above).map(|(byte, up)| byte.wrapping_sub(*up));
        rows.push(filter as u8);
        match filter {
            Filter::None => rows.extend_from_slice(row),
            Filter::Up => rows.extend(less_above),
            Filter::Paeth => {
                rows.extend(less_above.take(STEP));
                let neighbours = row.iter().zip(&above[STEP..]).zip(above);
                let guesses = neighbours.map(|((left, up), corner)| paeth_guess(*left, *up, *corner));
                rows.extend(
                    row[STEP..]
                        .iter()
                        .zip(guesses)
                        .map(|(byte, guess)| byte.wrapping_sub(guess)),
                );
            }
        }
        above = row;
    }
    rows
}

/// The neighbour that is nearest to `left + up - corner`.
fn paeth_guess(left: u8, up: u8, corner: u8) -> u8 {
    let estimate = i16::from(left) + i16::from(up) - i16::from(corner);
    let gap = |neighbour: u8| (estimate - i16::from(neighbour)).abs();
    let of_upper_row = if gap(up) <= gap(corner) { up } else { corner };
    if gap(left) <= gap(of_upper_row) {
        left
    } else {
        of_upper_row
    }
}

fn frame_control<T>(patch: &Patch<T>, seconds: f64, blend: Blend) -> Vec<u8> {
    let area = [patch.width, patch.height, patch.left, patch.top].map(|pixels| (pixels as u32).to_be_bytes());
    let delay = Fraction::nearest(seconds, u16::MAX.into());
    let delay = [delay.numerator, delay.denominator].map(|term| (term as u16).to_be_bytes());
    [area.as_flattened(), delay.as_flattened(), &[KEEP, blend as u8]].concat()
}
