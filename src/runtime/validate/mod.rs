//! The checks that let data from a file be played and drawn with no further ones.

mod items;
mod paint;
mod text;
mod typography;

use super::Baked;
use items::{are_valid_items, is_valid_shot};
use text::{is_valid_artwork, is_valid_layout, is_valid_motion};

pub(crate) fn is_consistent(baked: &Baked) -> bool {
    let count = baked.glyph_count();
    let has_layout = baked.layout.is_some();
    is_valid_motion(&baked.motion)
        && baked
            .layout
            .as_ref()
            .is_none_or(|layout| is_valid_layout(layout, count))
        && baked
            .artwork
            .as_ref()
            .is_none_or(|artwork| has_layout && is_valid_artwork(artwork, count))
        && baked.motion.shot.as_ref().is_none_or(is_valid_shot)
        && are_valid_items(baked)
}
