//! Pictures that a page's browser decodes, so that its baker needs no decoder of its own.

use image::RgbaImage;

use crate::bake::hash_of;
use crate::files::on_demand::{self, Need};
use crate::runtime::Rect;

/// Upright and in sRGB. None until the page has supplied it, and for a file that the browser cannot read. `placing` is
/// for an SVG: the size of the picture, and the SVG's place in that.
pub(super) fn decoded_by_browser(file: &[u8], placing: Option<([u32; 2], Rect)>) -> Option<RgbaImage> {
    let numbers = placing.map(|(size, place)| (size, place.to_array()));
    let key = format!("picture {}", hash_of(&(cityhasher::hash::<u64>(file), numbers)));
    let file = file.to_vec();
    let supplied = on_demand::require(&key, || Need::Picture { file, placing })?;
    // The page sends the width after the pixels.
    let (rgba, width) = supplied.split_last_chunk()?;
    let width = u32::from_le_bytes(*width);
    let height = (rgba.len() as u32 / 4).checked_div(width)?;
    RgbaImage::from_raw(width, height, rgba.to_vec())
}
