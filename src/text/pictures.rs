//! A picture file in the box of an image item.

use std::path::Path;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{GenericImageView, ImageBuffer, Rgba, RgbaImage};

use super::drawing::{Drawing, DrawingContent};
use super::images::{ImageNeed, to_image};
use super::store::FontStore;
use super::svg::{Svg, is_svg};
use crate::files::Assets;
use crate::project::Sizing;
use crate::runtime::{Image, Point, Problem, Rect, limits};

/// An SVG that is not flat colours gets this many pixels for each that it covers, up to [`AMPLE_SIDE`] pixels.
const SVG_DETAIL: f32 = 4.0;
const AMPLE_SIDE: f32 = 2048.0;
/// No picture is made larger than this, however large its box.
const LONGEST_SIDE: f32 = limits::SIDE.most as f32 / 2.0;
/// A picture that overhangs its box by less than this many pixels needs no cropping.
const OVERHANG: f32 = 0.25;

pub(super) struct PictureRequest<'a> {
    pub assets: &'a Assets,
    pub path: &'a Path,
    pub sizing: Sizing,
    /// Of the box.
    pub size: Point,
    /// How many images the project has.
    pub image_count: usize,
}

/// What the picture is drawn with, in pixels from the box's corner. A file that cannot be read gives only a warning.
pub(super) fn drawings_of(
    store: &FontStore,
    request: &PictureRequest<'_>,
    warnings: &mut Vec<Problem>,
) -> Vec<Drawing> {
    let PictureRequest { assets, path, size, .. } = *request;
    if is_svg(path) {
        return match store.svg(assets, path) {
            Ok(svg) => {
                warnings.extend(svg.warning.clone().map(|warning| warning.in_file(path)));
                svg_drawings(&svg, request)
            }
            Err(warning) => {
                warnings.push(warning);
                Vec::new()
            }
        };
    }
    let loaded = store.image(assets, path, ImageNeed::in_box(size, request.image_count));
    warnings.extend(loaded.warning);
    Vec::from_iter(loaded.image.map(|image| image_drawing(&image, request)))
}

fn overhangs(place: Rect) -> bool {
    place.x.min(place.y) < -OVERHANG
}

fn svg_drawings(svg: &Svg, request: &PictureRequest<'_>) -> Vec<Drawing> {
    let own = svg.size();
    let place = request.sizing.place_of(own, request.size);
    let scale = Point::new(place.width / own.x, place.height / own.y);
    if let Some(layers) = &svg.layers
        && !overhangs(place)
    {
        let placed = |layer: &Drawing| Drawing {
            content: layer.content.clone(),
            origin: place.origin(),
            scale: Point::new(layer.scale.x * scale.x, layer.scale.y * scale.y),
        };
        return layers.iter().map(placed).collect();
    }
    let seen = if overhangs(place) {
        Rect::of_size(request.size)
    } else {
        place
    };
    let longest = seen.width.max(seen.height).max(1.0);
    let detail = (AMPLE_SIDE / longest)
        .clamp(1.0, SVG_DETAIL)
        .min(LONGEST_SIDE / longest);
    let pixels = whole_pixels(seen.size() * detail);
    let zoom = Point::new(pixels[0] as f32 / seen.width, pixels[1] as f32 / seen.height);
    let origin = Point::new((place.x - seen.x) * zoom.x, (place.y - seen.y) * zoom.y);
    let picture = svg.rasterised(pixels, origin, Point::new(scale.x * zoom.x, scale.y * zoom.y));
    vec![filling(seen, Arc::new(to_image(picture)))]
}

fn image_drawing(image: &Arc<Image>, request: &PictureRequest<'_>) -> Drawing {
    let own = Point::new(image.width as f32, image.height as f32);
    let place = request.sizing.place_of(own, request.size);
    if !overhangs(place) {
        return filling(place, image.clone());
    }
    let Some(pixels) = ImageBuffer::<Rgba<u8>, _>::from_raw(image.width, image.height, image.rgba.clone()) else {
        return filling(place, image.clone());
    };
    // Cropping goes by whole pixels, so those must be no larger than the canvas's.
    let enlargement = place
        .width
        .min(AMPLE_SIDE * place.width / place.width.max(place.height))
        / image.width as f32;
    let cropped = if enlargement > 1.0 {
        let [width, height] = whole_pixels(own * enlargement);
        let enlarged = imageops::resize(&pixels, width, height, FilterType::Triangle);
        middle_of(&enlarged, request.size, place)
    } else {
        middle_of(&pixels, request.size, place)
    };
    filling(Rect::of_size(request.size), Arc::new(to_image(cropped)))
}

/// What a box of `size` shows of a picture that lies at `place`.
fn middle_of(pixels: &(impl GenericImageView<Pixel = Rgba<u8>> + 'static), size: Point, place: Rect) -> RgbaImage {
    let [width, height] = whole_pixels(size * (pixels.width() as f32 / place.width));
    let left = pixels.width().saturating_sub(width) / 2;
    let top = pixels.height().saturating_sub(height) / 2;
    imageops::crop_imm(pixels, left, top, width, height).to_image()
}

fn whole_pixels(size: Point) -> [u32; 2] {
    size.to_array().map(|side| side.round().max(1.0) as u32)
}

/// One pixel where a video's pictures will be. It gives the video its shape, for a shadow or as a clip.
pub(super) fn video_drawing(place: Rect) -> Drawing {
    let pixel = RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, 255]));
    filling(place, Arc::new(to_image(pixel)))
}

fn filling(place: Rect, image: Arc<Image>) -> Drawing {
    Drawing {
        origin: place.origin(),
        scale: Point::new(place.width / image.width as f32, place.height / image.height as f32),
        content: DrawingContent::Image(image),
    }
}
