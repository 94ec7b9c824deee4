//! Making an image smaller before it is drawn small.

use super::blend;
use super::detail::image_halvings;
use crate::runtime::{Image, Matrix, Point};

/// Premultiplied pixels, row by row from the top.
pub(super) struct PixelGrid {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

/// The image with each side halved `halvings` times.
pub(super) fn reduced(image: &Image, halvings: u32) -> PixelGrid {
    let (pixels, _) = image.rgba.as_chunks();
    if halvings == 0 {
        let premultiplied = |pixel: &[u8; 4]| blend::premultiplied(u32::from_le_bytes(*pixel));
        return PixelGrid {
            width: image.width as usize,
            height: image.height as usize,
            pixels: pixels.iter().map(premultiplied).collect(),
        };
    }
    halved([image.width, image.height], halvings, |index| {
        blend::premultiplied(u32::from_le_bytes(pixels[index]))
    })
}

/// A video's picture, small enough to sample where `matrix` puts the unit square. It is not kept, since the next differs.
pub(super) fn reduced_video(picture: &Image, matrix: Matrix) -> PixelGrid {
    let to_unit = Point::new(1.0 / picture.width as f32, 1.0 / picture.height as f32);
    let stretch = matrix.after(Matrix::placing(Point::ZERO, to_unit)).stretch();
    reduced(picture, image_halvings(stretch, false))
}

/// Halves a picture of `size` by averaging. `pixel_at` gives its premultiplied pixels, counted row by row.
pub(super) fn halved(size: [u32; 2], halvings: u32, pixel_at: impl Fn(usize) -> u32) -> PixelGrid {
    let [full_width, full_height] = size.map(|side| side as usize);
    let width = full_width.div_ceil(1 << halvings);
    let height = full_height.div_ceil(1 << halvings);
    let mut pixels = Vec::with_capacity(width * height);
    for row in 0..height {
        let rows = row * full_height / height..((row + 1) * full_height).div_ceil(height);
        for column in 0..width {
            let columns = column * full_width / width..((column + 1) * full_width).div_ceil(width);
            let block = rows
                .clone()
                .flat_map(|y| columns.clone().map(move |x| y * full_width + x));
            pixels.push(mean(block.map(&pixel_at)));
        }
    }
    PixelGrid { width, height, pixels }
}

fn mean(pixels: impl Iterator<Item = u32>) -> u32 {
    let mut sums = [0_u64; 4];
    let mut count = 0;
    for pixel in pixels {
        for (sum, part) in sums.iter_mut().zip(pixel.to_le_bytes()) {
            *sum += u64::from(part);
        }
        count += 1;
    }
    u32::from_le_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8))
}
