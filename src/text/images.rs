//! Reading images, at the size that they need.

use std::hint::black_box;
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::browser_pictures::decoded_by_browser;
use super::profile;
use super::svg::{Svg, is_svg};
use crate::files::{Assets, IN_BROWSER};
use crate::runtime::{Image, Point, Problem, ProblemKind, limits};

/// An image keeps this many pixels for each that it covers at rest, as room to zoom in.
const DETAIL: f32 = 4.0;
/// No image is made smaller than this, which costs little to keep.
const SMALL: u32 = 512;
/// An SVG in a text is drawn no larger than this.
const LONGEST_SVG_SIDE: f32 = 4096.0;

/// How much of an image to keep.
#[derive(Clone, Copy)]
pub(super) struct ImageNeed {
    most_rows: u32,
    /// A larger image is made smaller still, as long as it has a pixel for each of `shown_size`.
    fair_bytes: u64,
    shown_size: Point,
}

#[derive(Clone)]
pub(super) struct LoadedImage {
    /// None if it could not be read. The text goes on without it.
    pub image: Option<Arc<Image>>,
    pub warning: Option<Problem>,
    need: ImageNeed,
    /// None unless it was read from a file of pixels.
    own_size: Option<[u32; 2]>,
}

pub(super) struct DecodedImage {
    /// Upright, and in sRGB unless there is a warning.
    pub pixels: RgbaImage,
    pub warning: Option<Problem>,
    own_size: Option<[u32; 2]>,
}

impl ImageNeed {
    pub const WHOLE: Self = Self {
        most_rows: u32::MAX,
        fair_bytes: u64::MAX,
        shown_size: Point::ZERO,
    };

    /// For an image that is shown `height` pixels tall.
    pub fn of_height(height: f32) -> Self {
        let rows = ((height * DETAIL) as u32).clamp(SMALL, limits::SIDE.most as u32);
        Self {
            most_rows: rows.next_power_of_two(),
            ..Self::WHOLE
        }
    }

    /// Where a project has many large images, they give up their room to zoom in, so that a scene can show them all.
    pub fn in_box(size: Point, image_count: usize) -> Self {
        Self {
            fair_bytes: limits::IMAGE_BYTES_AS_TEXT.most / image_count.max(1) as u64,
            shown_size: size,
            ..Self::of_height(size.x.max(size.y))
        }
    }

    /// The side of the squares of pixels that each become one, in an image of `size`.
    fn block(self, size: [u32; 2]) -> u32 {
        let [width, height] = size;
        let pixels_to_one = (width as f32 / self.shown_size.x).min(height as f32 / self.shown_size.y);
        let largest = (pixels_to_one as u32).min(height.div_ceil(SMALL));
        let mut block = height.div_ceil(self.most_rows);
        while block < largest && kept_bytes(size, block) > self.fair_bytes {
            block += 1;
        }
        block
    }
}

impl LoadedImage {
    /// Whether loading its file for `need` would give the same.
    pub fn meets(&self, need: ImageNeed) -> bool {
        match self.own_size {
            Some(size) => need.block(size) == self.need.block(size),
            None => need.most_rows == self.need.most_rows,
        }
    }
}

fn kept_bytes(size: [u32; 2], block: u32) -> u64 {
    let [columns, rows] = size.map(|side| u64::from(side.div_ceil(block)));
    columns * rows * 4
}

fn decode_file(assets: &Assets, path: &Path, need: ImageNeed) -> Result<DecodedImage, Problem> {
    if is_svg(path) {
        Ok(draw_svg(Svg::read(assets, path)?, need.most_rows))
    } else {
        decode(&assets.read(path)?, need)
    }
}

/// A width and a height in proportion to an image file's own, or why it is no image.
#[cfg(feature = "editor")]
pub(crate) fn image_size(assets: &Assets, path: &Path) -> Result<[u32; 2], Problem> {
    let decoded = decode_file(assets, path, ImageNeed::of_height(1.0))?;
    Ok(decoded.own_size.unwrap_or(decoded.pixels.dimensions().into()))
}

pub(super) fn load(assets: &Assets, path: &Path, need: ImageNeed) -> LoadedImage {
    match decode_file(assets, path, need) {
        Ok(decoded) => LoadedImage {
            image: Some(Arc::new(Image {
                takes_tint: true,
                ..to_image(decoded.pixels)
            })),
            warning: decoded.warning.map(|warning| warning.in_file(path)),
            need,
            own_size: decoded.own_size,
        },
        Err(error) => LoadedImage {
            image: None,
            warning: Some(left_out(error, path)),
            need,
            own_size: None,
        },
    }
}

fn draw_svg(svg: Svg, kept_height: u32) -> DecodedImage {
    let own = svg.size();
    let scale = (kept_height as f32 / own.y).min(LONGEST_SVG_SIDE / own.x.max(own.y));
    let size = (own * scale).to_array().map(|side| side.round().max(1.0) as u32);
    DecodedImage {
        pixels: svg.rasterised(size, Point::ZERO, Point::new(scale, scale)),
        warning: svg.warning,
        own_size: None,
    }
}

/// Reads a PNG, JPEG or WebP, whatever its name, and keeps as much of it as is needed.
pub(super) fn decode(bytes: &[u8], need: ImageNeed) -> Result<DecodedImage, Problem> {
    if IN_BROWSER {
        return decode_in_browser(bytes, need);
    }
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format.ok_or_else(not_an_image)?);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::SIDE.check(width.max(height).into())?;
    limits::UNPACKED_BYTES.check(decoder.total_bytes())?;
    let color_profile = decoder.icc_profile().map_err(damaged)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    if width == 0 || height == 0 {
        return Err(not_an_image());
    }
    let is_on_its_side = matches!(
        orientation,
        Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH
    );
    let size = if is_on_its_side {
        [height, width]
    } else {
        [width, height]
    };
    let block = need.block(size);
    let kept = kept_bytes(size, block);
    limits::IMAGE_BYTES.check(kept)?;
    // Turning an image copies it, and the decoders of the other formats may hold as much again themselves.
    let copies = if is_on_its_side || format != Some(ImageFormat::Png) {
        2
    } else {
        1
    };
    check_room(decoder.total_bytes().max(kept) * copies + kept)?;

    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let mut pixels = reduced(image, block);
    let warning = color_profile.and_then(|bytes| profile::convert_to_srgb(&mut pixels, &bytes).err());
    Ok(DecodedImage {
        pixels,
        warning,
        own_size: Some(size),
    })
}

fn decode_in_browser(bytes: &[u8], need: ImageNeed) -> Result<DecodedImage, Problem> {
    let whole = decoded_by_browser(bytes, None).ok_or_else(not_an_image)?;
    let size = [whole.width(), whole.height()];
    limits::SIDE.check(size[0].max(size[1]).into())?;
    Ok(DecodedImage {
        pixels: reduced(whole.into(), need.block(size)),
        warning: None,
        own_size: Some(size),
    })
}

/// Asks for the memory and gives it back, since a decoder that is refused it ends the program.
fn check_room(bytes: u64) -> Result<(), Problem> {
    let mut room = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| room.try_reserve_exact(bytes).is_ok());
    black_box(room);
    if is_granted {
        return Ok(());
    }
    let message = format!(
        "reading this image takes {} MiB, which is more memory than is left; use a smaller file",
        bytes >> 20
    );
    Err(Problem::error(ProblemKind::OverLimit, message))
}

/// An image that keeps its colours under a tint.
pub(super) fn to_image(pixels: RgbaImage) -> Image {
    Image {
        width: pixels.width(),
        height: pixels.height(),
        takes_tint: false,
        rgba: pixels.into_raw().into(),
    }
}

fn not_an_image() -> Problem {
    Problem::error(
        ProblemKind::WrongFile,
        "this is not an image that can be read; use a PNG, JPEG, WebP or SVG file",
    )
}

fn damaged(error: ImageError) -> Problem {
    Problem::error(
        ProblemKind::Damaged,
        format!("this image is cut short or damaged ({error}); export it again"),
    )
}

/// Averages squares of `block` pixels a side.
fn reduced(pixels: DynamicImage, block: u32) -> RgbaImage {
    if block == 1 {
        return pixels.into_rgba8();
    }
    RgbaImage::from_fn(
        pixels.width().div_ceil(block),
        pixels.height().div_ceil(block),
        |column, row| {
            let columns = column * block..pixels.width().min((column + 1) * block);
            let rows = row * block..pixels.height().min((row + 1) * block);
            mean_color(&pixels, columns, rows)
        },
    )
}

/// Colours count by their alpha, so that what is hidden in transparent pixels leaves no fringe.
fn mean_color(pixels: &DynamicImage, columns: Range<u32>, rows: Range<u32>) -> Rgba<u8> {
    let count = (columns.len() * rows.len()) as u32;
    let mut color_sums = [0; 3];
    let mut alpha_sum = 0;
    for y in rows {
        for x in columns.clone() {
            let [color @ .., alpha] = pixels.get_pixel(x, y).0.map(u32::from);
            for (sum, part) in color_sums.iter_mut().zip(color) {
                *sum += part * alpha;
            }
            alpha_sum += alpha;
        }
    }
    let mean = |sum: u32, count: u32| (sum + count / 2).checked_div(count).unwrap_or(0) as u8;
    let [red, green, blue] = color_sums.map(|sum| mean(sum, alpha_sum));
    Rgba([red, green, blue, mean(alpha_sum, count)])
}

/// The warning for an image that cannot be read.
pub(super) fn left_out(error: Problem, path: &Path) -> Problem {
    let error = error.reworded(|cause| format!("{cause} (the image is left out)"));
    error.into_warning().in_file(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_photos_give_up_their_room_to_zoom_but_stay_sharp_in_their_boxes() {
        let block = |count| ImageNeed::in_box(Point::new(1920.0, 1080.0), count).block([6000, 4000]);
        assert_eq!([1, 2, 10, 40, 1000].map(block), [1, 1, 2, 3, 3]);
    }
}
