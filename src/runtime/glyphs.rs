//! The plain text of a scene, cut into grapheme clusters.

use std::ops::Range;

/// The glyphs of a scene in logical order, one entry of each list for each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Glyphs {
    /// Line breaks are LF, and an inline image is U+FFFC.
    pub text: String,
    /// The byte of `text` at which each glyph ends.
    pub ends: Vec<u32>,
    pub classes: Vec<GlyphClass>,
    pub words: Vec<u32>,
}

/// Glyphs that a `<link>` names for a host.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextLink {
    pub id: String,
    pub glyphs: Range<u32>,
}

/// What kind of character a glyph is, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GlyphClass(pub u8);

impl GlyphClass {
    pub const WHITESPACE: Self = Self(1);
    pub const PUNCTUATION: Self = Self(2);
    pub const CJK: Self = Self(4);
    pub const DECORATOR: Self = Self(8);
    pub const NAMED: [(&str, Self); 4] = [
        ("whitespace", Self::WHITESPACE),
        ("punctuation", Self::PUNCTUATION),
        ("cjk", Self::CJK),
        ("decorator", Self::DECORATOR),
    ];

    pub fn is(self, class: Self) -> bool {
        self.0 & class.0 != 0
    }
}

impl Glyphs {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The byte at which `glyph` starts; `len()` gives the end of the text.
    pub fn start(&self, glyph: usize) -> usize {
        glyph.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    pub fn text_of(&self, glyph: usize) -> &str {
        self.slice(glyph..glyph + 1)
    }

    pub fn slice(&self, glyphs: Range<usize>) -> &str {
        let bytes = self.start(glyphs.start)..self.start(glyphs.end);
        // Indexing would bring Unicode tables into the web engine, for the message of its panic.
        self.text.get(bytes).unwrap_or_default()
    }

    /// How many glyphs start before `byte`. A cluster thus goes with its first code point.
    pub fn count_before(&self, byte: usize) -> usize {
        if byte == 0 {
            return 0;
        }
        let ended_before = self.ends.partition_point(|&end| (end as usize) < byte);
        (ended_before + 1).min(self.len())
    }
}

/// Whether it ends a line, as Unicode has it.
pub(crate) fn is_line_feed(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
