//! GIF. Its frames share one palette, but for the highest quality.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Repeat};

use super::lzw::{self, Choices};
use super::palette::{ColorCounts, ColorMatcher, choose_colors, color_count};
use super::{FormatInfo, Loss, Playing};
use crate::export::Quality;
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::frame::ExportFrame;
use crate::export::output::Target;
use crate::export::patch::{CLEAR, Patch, Pixel};
use crate::export::plan::ExportPlan;
use crate::export::run::ExportRun;
use crate::runtime::{Problem, ProblemKind};

pub const FORMAT: FormatInfo = FormatInfo {
    playing: Playing::Repeating,
    // Delays are in hundredths of a second, and players slow down any under two.
    most_fps: Some(50.0),
    loss: Loss::Always,
    can_dither: true,
    ..FormatInfo::new(
        "GIF",
        "Plays anywhere; 255 colours and no partial transparency.",
        &["gif"],
        write,
    )
};

/// The colours follow it.
const TRANSPARENT: u8 = 0;
const MOST_COLORS: usize = 255;
/// A pixel with less alpha is transparent, and any other opaque.
const LEAST_ALPHA: u8 = 128;

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let [width, height] = run.plan.size;
    let quality = run.plan.quality.unwrap_or(Quality::USUAL);
    target.write(|file| {
        let mut shared = None;
        if quality < Quality::BEST {
            let counts = ColorCounts::of_frames(run, usize::MAX, shown_color)?;
            shared = Some(choose_colors(&counts, color_count(quality, MOST_COLORS)));
        }
        let table = shared.as_deref().map(color_table).unwrap_or_default();
        let mut encoder = Encoder::new(file, width as u16, height as u16, &table)?;
        encoder.set_repeat(Repeat::Infinite)?;
        run.each_frame(
            |frame| encode(frame, &run.plan, shared.as_deref()),
            |_, encoded| Ok(encoder.write_lzw_pre_encoded_frame(&encoded)?),
        )?;
        encoder.into_inner()?;
        Ok(())
    })
}

fn shown_color([red, green, blue, alpha]: Pixel) -> Option<Pixel> {
    (alpha >= LEAST_ALPHA).then_some([red, green, blue, u8::MAX])
}

fn color_table(colors: &[Pixel]) -> Vec<u8> {
    let all = std::iter::once(&CLEAR).chain(colors);
    all.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

fn encode(
    frame: &mut ExportFrame<'_>,
    plan: &ExportPlan,
    shared: Option<&[Pixel]>,
) -> Result<gif::Frame<'static>, FormatError> {
    let is_opaque = shown_color(plan.background.to_rgba8()).is_some();
    let mut patch = frame.changes(1)?;
    // Only clearing the frame before can make a pixel transparent again, and that clears only what its patch covers.
    let is_cleared_after = !is_opaque && frame.next_changes()?.as_ref().is_none_or(hides_any);
    if is_cleared_after || (!is_opaque && hides_any(&patch)) {
        patch = frame.changes_from_blank()?;
    }
    let colors = match shared {
        Some(colors) => Cow::Borrowed(colors),
        None => {
            // A palette of its own has only the colours that change, so no other pixel can be repeated.
            patch.now = patch.changes_on(CLEAR).unwrap_or(patch.now);
            patch.before = None;
            Cow::Owned(choose_colors(&ColorCounts::of(&patch.now, shown_color), MOST_COLORS))
        }
    };
    let mut matcher = ColorMatcher::new(&colors, plan.dithers);
    let index_of = |pixel, x, y| shown_color(pixel).map_or(TRANSPARENT, |color| matcher.index_of(color, x, y) + 1);
    let patch = patch.map(index_of).trimmed();
    let too_long = |_| {
        Problem::error(
            ProblemKind::OverLimit,
            "a GIF's frame can last 655 s at most; raise the frame rate",
        )
    };
    Ok(gif::Frame {
        delay: u16::try_from(plan.frames.ticks(frame.index, 100.0)).map_err(too_long)?,
        dispose: if is_cleared_after {
            DisposalMethod::Background
        } else {
            DisposalMethod::Keep
        },
        transparent: (!is_opaque || frame.index > 0).then_some(TRANSPARENT),
        left: patch.left as u16,
        top: patch.top as u16,
        width: patch.width as u16,
        height: patch.height as u16,
        palette: shared.is_none().then(|| color_table(&colors)),
        buffer: Cow::Owned(compress(&patch, colors.len() + 1)),
        ..gif::Frame::default()
    })
}

/// Whether a pixel that showed turns transparent. A first frame has none, but it too starts from nothing.
fn hides_any(patch: &Patch) -> bool {
    let is_hidden = |(before, now): (&Pixel, &Pixel)| shown_color(*before).is_some() && shown_color(*now).is_none();
    let before = patch.before.as_ref();
    before.is_none_or(|before| before.iter().zip(&patch.now).any(is_hidden))
}

/// The shorter of two leanings for the pixels that stay as they were: to leave them transparent, or to repeat them.
fn compress(patch: &Patch<u8>, color_count: usize) -> Vec<u8> {
    let repeated = patch.now.as_slice();
    let compress = |first, second| lzw::compress(Choices { first, second }, color_count);
    let changes = patch.changes_on(TRANSPARENT);
    let Some(changes) = changes.as_deref().filter(|changes| *changes != repeated) else {
        return compress(repeated, repeated);
    };
    let tries = [compress(changes, repeated), compress(repeated, changes)];
    tries.into_iter().min_by_key(Vec::len).unwrap_or_default()
}
