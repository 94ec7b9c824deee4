//! Shaped text, before it is cut into lines. Lengths are in pixels, before any shrinking.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use unicode_script::Script;

use super::breaks;
use super::case::CasedText;
use super::font_faults::FontFaults;
use crate::project::WordBreak;
use crate::runtime::{Point, is_line_feed, is_right_to_left};

pub(super) struct ShapedText {
    pub text: CasedText,
    /// One for each glyph of the scene.
    pub clusters: Vec<Cluster>,
    pub font_glyphs: Vec<FontGlyph>,
    pub paragraphs: Vec<Paragraph>,
    pub font_faults: FontFaults,
    /// Whether some script's letters touch.
    pub joined: bool,
}

#[derive(Clone)]
pub(super) struct Cluster {
    pub kind: ClusterKind,
    pub script: Script,
    pub font: u32,
    /// The font that its style names, which sets the height of its line.
    pub primary: u32,
    pub advance: f32,
    /// The style's letter spacing, where it applies.
    pub spacing: f32,
    /// The width that a soft hyphen would have if it were shown.
    pub hidden_hyphen: Option<f32>,
    pub level: u8,
    /// Whether a line may start here.
    pub may_break: bool,
    /// Whether it must be on the line of the glyph before, however long that makes the line.
    pub is_tied: bool,
    /// How much of its advance is empty room on its left, and on its right.
    pub margins: [f32; 2],
    /// The room that it needs above the baseline for a reading.
    pub headroom: f32,
    /// Its part of [`ShapedText::font_glyphs`].
    pub font_glyphs: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ClusterKind {
    Letter,
    /// Drawn as part of the glyph before, in a required ligature.
    Joined,
    /// It hangs at the end of a line.
    Space,
    LineFeed,
    /// An inline image, or an empty glyph.
    Object,
}

/// One glyph of a font.
#[derive(Clone, Copy)]
pub(super) struct FontGlyph {
    pub id: u32,
    /// Its origin, from its cluster's left edge and baseline.
    pub offset: Point,
}

pub(super) struct Paragraph {
    pub glyphs: Range<usize>,
    pub right_to_left: bool,
    pub starts_page: bool,
    /// None unless the paragraph is kept for later texts.
    pub breaks: Option<LineBreaks>,
}

/// The glyphs at which a paragraph's lines may start, counted from its first. They are found when first needed.
pub(super) type LineBreaks = Arc<OnceLock<Vec<u32>>>;

impl Cluster {
    /// One that has no font and no width yet.
    pub fn new(kind: ClusterKind, script: Script) -> Self {
        Self {
            kind,
            script,
            font: 0,
            primary: 0,
            advance: 0.0,
            spacing: 0.0,
            hidden_hyphen: None,
            level: 0,
            may_break: false,
            is_tied: false,
            margins: [0.0; 2],
            headroom: 0.0,
            font_glyphs: 0..0,
        }
    }

    /// Adds empty room on its left and on its right.
    pub fn widen(&mut self, left: f32, right: f32) {
        self.margins[0] += left;
        self.margins[1] += right;
        self.advance += left + right;
    }

    /// From its cell's left edge to where its advance starts. Letter spacing follows a glyph, so from right to left it
    /// is on the left.
    pub fn indent(&self) -> f32 {
        if is_right_to_left(self.level) {
            self.spacing
        } else {
            0.0
        }
    }

    /// How far the pen moves past it.
    pub fn step(&self) -> f64 {
        f64::from(self.advance + self.spacing)
    }
}

impl ClusterKind {
    pub fn of(text: &str) -> Self {
        match text.chars().next().unwrap_or(' ') {
            first if is_line_feed(first) => Self::LineFeed,
            '\u{fffc}' => Self::Object,
            // No-break spaces do not hang.
            '\u{a0}' | '\u{2007}' | '\u{202f}' => Self::Letter,
            _ if text.chars().all(char::is_whitespace) => Self::Space,
            first if first.is_control() => Self::Object,
            _ => Self::Letter,
        }
    }
}

impl ShapedText {
    pub fn font_glyphs_of(&self, cluster: &Cluster) -> &[FontGlyph] {
        &self.font_glyphs[cluster.font_glyphs.start as usize..cluster.font_glyphs.end as usize]
    }

    /// Gives a glyph other letters.
    pub fn replace(&mut self, glyph: usize, font_glyphs: &[FontGlyph], advance: f32) {
        let start = self.font_glyphs.len() as u32;
        self.font_glyphs.extend_from_slice(font_glyphs);
        let cluster = &mut self.clusters[glyph];
        cluster.kind = ClusterKind::Letter;
        cluster.font_glyphs = start..self.font_glyphs.len() as u32;
        cluster.advance = advance;
    }

    /// Keeps these glyphs on one line.
    pub fn tie(&mut self, glyphs: Range<usize>) {
        for cluster in self.clusters[glyphs].iter_mut().skip(1) {
            cluster.is_tied = true;
        }
    }

    /// Marks where the lines of a paragraph may start.
    pub fn mark_breaks(&mut self, paragraph: usize, word_break: WordBreak) {
        let Paragraph { glyphs, breaks, .. } = &self.paragraphs[paragraph];
        let breaks = breaks.clone().unwrap_or_default();
        for offset in breaks.get_or_init(|| find_breaks(&self.text, glyphs.clone(), word_break)) {
            let cluster = &mut self.clusters[glyphs.start + *offset as usize];
            cluster.may_break = !cluster.is_tied;
        }
    }
}

fn find_breaks(text: &CasedText, glyphs: Range<usize>, word_break: WordBreak) -> Vec<u32> {
    let first_byte = text.start_of(glyphs.start);
    let mut glyph = glyphs.start;
    let mut offsets = Vec::new();
    breaks::find(text.of(glyphs.clone()), word_break, |byte| {
        while text.start_of(glyph) < first_byte + byte {
            glyph += 1;
        }
        if glyph < glyphs.end && text.start_of(glyph) == first_byte + byte {
            offsets.push((glyph - glyphs.start) as u32);
        }
    });
    offsets
}
