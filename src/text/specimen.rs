//! One letter, shaped apart from any text, to be shown in the cell of another.

use cosmic_text::harfrust::{self, Direction, Tag, UnicodeBuffer};
use unicode_script::Script;

use super::font::{Font, Ligatures};
use super::shaped::FontGlyph;
use crate::project::FontFeature;
use crate::runtime::Point;

/// How a letter is to be shaped.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub script: Script,
    pub right_to_left: bool,
    /// The text on each side, which decides the form of a cursive letter.
    pub before: &'a str,
    pub after: &'a str,
    pub features: &'a [FontFeature],
    /// Of an em, in pixels.
    pub size: f32,
}

/// Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct Specimen {
    pub glyphs: Vec<FontGlyph>,
    pub advance: f32,
}

impl Specimen {
    /// None if the font lacks the letter.
    pub fn new(letter: char, font: &mut Font, setting: Setting<'_>) -> Option<Self> {
        let mut buffer = UnicodeBuffer::new();
        buffer.add(letter, 0);
        buffer.set_pre_context(setting.before);
        buffer.set_post_context(setting.after);
        buffer.set_direction(if setting.right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let tag = Tag::from_u32(setting.script.as_iso15924_tag());
        buffer.set_script(harfrust::Script::from_iso15924_tag(tag).unwrap_or(harfrust::script::UNKNOWN));
        let output = font.shape(buffer, Ligatures::NoStandard, setting.features)?;
        let scale = font.metrics.unit * setting.size;
        let mut specimen = Self::default();
        for (info, position) in output.glyph_infos().iter().zip(output.glyph_positions()) {
            if info.glyph_id == 0 {
                return None;
            }
            let x = specimen.advance + position.x_offset as f32 * scale;
            specimen.glyphs.push(FontGlyph {
                id: info.glyph_id,
                offset: Point::new(x, -position.y_offset as f32 * scale),
            });
            specimen.advance += position.x_advance as f32 * scale;
        }
        Some(specimen)
    }

    /// The same, in the middle of another advance.
    pub fn centred_in(mut self, advance: f32) -> Self {
        for glyph in &mut self.glyphs {
            glyph.offset.x += (advance - self.advance) / 2.0;
        }
        self.advance = advance;
        self
    }
}
