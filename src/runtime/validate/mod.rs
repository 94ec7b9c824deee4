//! The checks that let data from a file be played and drawn with no further ones.

mod items;
mod paint;
mod text;
mod typography;

use super::Baked;
use items::{are_sound_items, is_sound_shot};
use text::{is_sound_artwork, is_sound_layout, is_sound_motion};

pub(crate) fn is_consistent(baked: &Baked) -> bool {
    let count = baked.glyph_count();
    let has_layout = baked.layout.is_some();
    is_sound_motion(&baked.motion)
        && baked
            .layout
            .as_ref()
            .is_none_or(|layout| is_sound_layout(layout, count))
        && baked
            .artwork
            .as_ref()
            .is_none_or(|artwork| has_layout && is_sound_artwork(artwork, count))
        && baked.motion.shot.as_ref().is_none_or(is_sound_shot)
        && are_sound_items(baked)
}
