//! Whether a font can draw the letters that it lists.

use cosmic_text::harfrust::{ShaperData, UnicodeBuffer};
use cosmic_text::skrifa::bitmap::BitmapData;
use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};

use super::outline::GlyphOutline;
use crate::files::IS_SMALL_BAKER;

/// The one visible letter that is meant to be blank.
const BLANK_BRAILLE: char = '\u{2800}';

/// `letters` are those of one glyph, and the font lists them all.
pub(super) fn has_ink(font: &FontRef<'_>, letters: &[char]) -> bool {
    let first = letters.first().filter(|letter| **letter != BLANK_BRAILLE);
    let Some(glyph) = first.and_then(|letter| font.charmap().map(*letter)) else {
        return true;
    };
    is_drawn(font, glyph) || font.gsub().is_ok() && is_drawn_once_shaped(font, letters)
}

/// A COLR glyph, or a bitmap in colour.
pub(super) fn has_readable_colors(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    let has_bitmap = || {
        let bitmap = font.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph);
        bitmap.is_some_and(|bitmap| !matches!(bitmap.data, BitmapData::Mask(_)))
    };
    !IS_SMALL_BAKER && (font.color_glyphs().get(glyph).is_some() || has_bitmap())
}

fn is_drawn(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    !GlyphOutline::of_glyph(font, glyph, &Location::default()).is_empty() || has_readable_colors(font, glyph)
}

/// Flags and some Arabic fonts list blank glyphs, which shaping replaces.
fn is_drawn_once_shaped(font: &FontRef<'_>, letters: &[char]) -> bool {
    let mut buffer = UnicodeBuffer::new();
    for letter in letters {
        buffer.add(*letter, 0);
    }
    buffer.guess_segment_properties();
    let tables = ShaperData::new(font);
    let output = tables.shaper(font).build().shape(buffer, &[]);
    let mut glyphs = output.glyph_infos().iter().map(|info| GlyphId::new(info.glyph_id));
    glyphs.any(|glyph| is_drawn(font, glyph))
}
