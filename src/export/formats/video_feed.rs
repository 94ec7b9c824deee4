//! The frames that ffmpeg is given to encode.

use std::io::Write;

use super::raw;
use super::video_codec::Codec;
use crate::export::failure::FormatError;
use crate::export::run::ExportRun;
use crate::media::{FrameReader, FrameRequest, PixelLayout, VideoClip};
use crate::render::Surface;
use crate::runtime::{Bounds, Color, TIME_EPSILON};

/// How much of red, green and blue BT.709's brightness has.
const BRIGHTNESS: [f32; 3] = [0.2126, 0.7152, 0.0722];
/// In the range of video, brightness runs from 16 to 235, and each difference from 16 to 240 about 128.
const BLACK: f32 = 16.0;
const GREY: f32 = 128.0;
const BRIGHTNESS_SPAN: f32 = 219.0 / 255.0;
const DIFFERENCE_SPAN: f32 = 224.0 / 255.0;

#[derive(Clone, Copy)]
pub(super) enum Feed<'a> {
    Rgba,
    /// A video fills every frame, under all else. It stays in its own YUV, and only the pixels that are drawn on change.
    /// That is several times as quick as turning it into RGB and back, and loses nothing.
    OverBackdrop(&'a VideoClip),
}

impl<'a> Feed<'a> {
    pub fn for_run(run: &ExportRun<'a>, codec: &Codec) -> Self {
        let plan = &run.plan;
        let output = Bounds::of_picture(plan.size);
        let is_behind_all = |clip: &&VideoClip| {
            let area = clip.as_backdrop.map(|area| area.bounds().mapped(plan.view.matrix()));
            let fills = area.is_some_and(|area| area.grown(0.5).contains(output) && output.grown(0.5).contains(area));
            let shown = clip.times.start..clip.times.end;
            let ends = [0, plan.frames.count - 1].map(|index| plan.frames.time(index) + TIME_EPSILON);
            fills && ends.iter().all(|time| shown.contains(time))
        };
        let has_even_sides = plan.size.iter().all(|side| side % 2 == 0);
        match run.footage.videos().iter().find(is_behind_all) {
            Some(backdrop) if codec.shares_chroma && has_even_sides => Self::OverBackdrop(backdrop),
            _ => Self::Rgba,
        }
    }

    /// As ffmpeg names it.
    pub fn pixel_format(self) -> &'static str {
        match self {
            Self::Rgba => "rgba",
            Self::OverBackdrop(_) => "yuv420p",
        }
    }

    /// What ffmpeg must do to the frames first, with a comma after it.
    pub fn filters(self) -> &'static str {
        match self {
            Self::Rgba => "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+area,",
            Self::OverBackdrop(_) => "setparams=colorspace=bt709:range=tv,",
        }
    }

    pub fn write(self, run: &ExportRun<'_>, codec: &Codec, input: &mut (impl Write + Send)) -> Result<(), FormatError> {
        if let Self::OverBackdrop(clip) = self {
            return write_over_backdrop(run, clip, input);
        }
        if !codec.shares_chroma || run.plan.background.alpha > 0.0 {
            return raw::stream(run, input);
        }
        let width = run.plan.size[0] as usize;
        run.each_frame(
            |frame| Ok(with_colors_spread(frame.pixels()?, width)),
            |_, pixels| Ok(input.write_all(&pixels)?),
        )
    }
}

fn write_over_backdrop(
    run: &ExportRun<'_>,
    clip: &VideoClip,
    input: &mut (impl Write + Send),
) -> Result<(), FormatError> {
    let plan = &run.plan;
    let request = FrameRequest {
        size: plan.size,
        layout: PixelLayout::Yuv420,
        ..FrameRequest::for_clip(clip, plan.view.scale, plan.size, plan.frames.footage_rate)
    };
    let mut reader = FrameReader::new(request, 2);
    let pixel_count = plan.size[0] as usize * plan.size[1] as usize;
    let mut planes = vec![0; pixel_count * 3 / 2];
    let overlay = run.without_backdrop(Color::TRANSPARENT);
    overlay.each_frame(
        |frame| Ok(frame.draw()?),
        |frame, ()| {
            match reader.bytes_at(clip.own_time(plan.frames.time(frame.index))) {
                Some(bytes) => planes.copy_from_slice(&bytes),
                None => {
                    planes[..pixel_count].fill(BLACK as u8);
                    planes[pixel_count..].fill(GREY as u8);
                }
            }
            lay_over(frame.surface(), &mut planes);
            Ok(input.write_all(&planes)?)
        },
    )?;
    run.clips.warn(reader.warning());
    for warning in overlay.clips.take_warnings() {
        run.clips.warn(Some(&warning));
    }
    Ok(())
}

/// Lays a surface with no background over planes of Y, U and V. The conversion is linear, so it keeps premultiplied
/// colours premultiplied.
fn lay_over(surface: &Surface, planes: &mut [u8]) {
    let [width, height] = surface.size().map(|side| side as usize);
    let (pixels, _) = surface.premultiplied_rgba().as_chunks::<4>();
    let (brightnesses, differences) = planes.split_at_mut(width * height);
    let (blues, reds) = differences.split_at_mut(width * height / 4);
    let brightness_of =
        |[red, green, blue, _]: [f32; 4]| BRIGHTNESS[0] * red + BRIGHTNESS[1] * green + BRIGHTNESS[2] * blue;
    let lay = |under: &mut u8, alpha: f32, zero: f32, value: f32| {
        let share = alpha / 255.0;
        *under = (f32::from(*under) * (1.0 - share) + zero * share + value + 0.5) as u8;
    };
    for top in (0..height).step_by(2) {
        let spans = [top, top + 1].map(|row| surface.drawn_columns(row));
        let drawn = spans.into_iter().filter(|span| !span.is_empty());
        let columns = drawn
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or_default();
        for left in (columns.start / 2 * 2..columns.end).step_by(2) {
            let corner = top * width + left;
            let block = [corner, corner + 1, corner + width, corner + width + 1];
            if block.iter().all(|at| pixels[*at] == [0; 4]) {
                continue;
            }
            let mut mean = [0.0; 4];
            for at in block {
                let color = pixels[at].map(f32::from);
                lay(
                    &mut brightnesses[at],
                    color[3],
                    BLACK,
                    brightness_of(color) * BRIGHTNESS_SPAN,
                );
                mean = std::array::from_fn(|part| mean[part] + color[part] / 4.0);
            }
            let difference = |part: usize| (mean[part] - brightness_of(mean)) / (2.0 - 2.0 * BRIGHTNESS[part]);
            let shared = top / 2 * (width / 2) + left / 2;
            lay(&mut blues[shared], mean[3], GREY, difference(2) * DIFFERENCE_SPAN);
            lay(&mut reds[shared], mean[3], GREY, difference(0) * DIFFERENCE_SPAN);
        }
    }
}

/// Gives the transparent pixels of each 2 by 2 block the colour of its most opaque one. The block shares its chroma,
/// and their black would grey the edges of coloured text.
fn with_colors_spread(rgba: &[u8], width: usize) -> Vec<u8> {
    let alpha_of = |[.., alpha]: &[u8; 4]| *alpha;
    let mut pixels = rgba.as_chunks::<4>().0.to_vec();
    for two_rows in pixels
        .chunks_mut(2 * width)
        .filter(|rows| rows.iter().any(|pixel| alpha_of(pixel) > 0))
    {
        // An odd last row or column stands in for the missing one.
        let below = two_rows.len() - width;
        for left in (0..width).step_by(2) {
            let right = (left + 1).min(width - 1);
            let block = [left, right, below + left, below + right];
            let [red, green, blue, _] = block
                .map(|at| two_rows[at])
                .into_iter()
                .max_by_key(alpha_of)
                .unwrap_or_default();
            for at in block {
                if alpha_of(&two_rows[at]) == 0 {
                    two_rows[at] = [red, green, blue, 0];
                }
            }
        }
    }
    pixels.into_flattened()
}
