//! What a graph can know about the glyphs that it is baked on.

use std::cell::OnceCell;
use std::ops::Range;

use super::{StyledText, Typeset};
use crate::project::{ResolvedStyle, Unit};
use crate::runtime::draw::ink_of;
use crate::runtime::{Bounds, GlyphClass, Glyphs, Layout, Matrix, Rect};

/// Facts about every glyph of a scene.
pub(super) struct SceneFacts<'a> {
    pub glyphs: &'a Glyphs,
    pub lines: Vec<u32>,
    /// Font sizes, after any shrinking to fit.
    pub sizes: Vec<f32>,
    /// None without a layout.
    typeset: Option<&'a Typeset>,
    /// They are worked out only for a graph that asks for ink.
    figure_bounds: OnceCell<Vec<Option<Bounds>>>,
    pub anchors: &'a [FoundAnchor],
    pub seed: i64,
}

pub(super) struct FoundAnchor {
    pub name: String,
    /// The glyphs where it was found, in order.
    pub ranges: Vec<Range<usize>>,
}

/// The glyphs of one instance, numbered from 0.
pub(super) struct InstanceFacts<'a> {
    pub scene: &'a SceneFacts<'a>,
    pub range: Range<usize>,
    /// The scene's number for the range's word 0.
    first_word: u32,
}

impl<'a> SceneFacts<'a> {
    /// Of glyphs in the usual size, for trying a graph.
    pub fn without_layout(glyphs: &'a Glyphs) -> Self {
        Self {
            glyphs,
            lines: hard_line_numbers(glyphs),
            sizes: vec![ResolvedStyle::default().size; glyphs.len()],
            typeset: None,
            figure_bounds: OnceCell::new(),
            anchors: &[],
            seed: 0,
        }
    }

    pub fn new(text: &'a StyledText<'_>, typeset: Option<&'a Typeset>, anchors: &'a [FoundAnchor], seed: i64) -> Self {
        let glyphs = &text.parsed.glyphs;
        let shrink = typeset.map_or(1.0, |typeset| typeset.shrink);
        let size_of = |style: &u32| text.styles[*style as usize].size * shrink;
        let lines = match typeset {
            Some(typeset) => typeset.layout.line_numbers(),
            None => hard_line_numbers(glyphs),
        };
        Self {
            glyphs,
            lines,
            sizes: text.glyph_styles.iter().map(size_of).collect(),
            typeset,
            figure_bounds: OnceCell::new(),
            anchors,
            seed,
        }
    }
}

fn hard_line_numbers(glyphs: &Glyphs) -> Vec<u32> {
    let mut numbers = Vec::with_capacity(glyphs.len());
    let mut line = 0;
    for glyph in 0..glyphs.len() {
        numbers.push(line);
        if matches!(glyphs.text_of(glyph), "\n" | "\u{2028}" | "\u{2029}") {
            line += 1;
        }
    }
    numbers
}

impl<'a> InstanceFacts<'a> {
    /// `range` is not empty.
    pub fn new(scene: &'a SceneFacts<'a>, range: Range<usize>) -> Self {
        // Spaces and punctuation left over from the word before the range make no word of their own.
        let is_letter = |glyph: &usize| {
            let class = scene.glyphs.classes[*glyph];
            class == GlyphClass::default() || class.is(GlyphClass::CJK)
        };
        let first_letter = range.clone().find(is_letter).unwrap_or(range.start);
        Self {
            scene,
            range,
            first_word: scene.glyphs.words[first_letter],
        }
    }

    pub fn count(&self) -> usize {
        self.range.len()
    }

    /// The number of the glyph, word or line that `glyph` is in.
    pub fn unit(&self, unit: Unit, glyph: usize) -> usize {
        let in_scene = self.range.start + glyph;
        match unit {
            Unit::Glyph => glyph,
            Unit::Word => self.scene.glyphs.words[in_scene].saturating_sub(self.first_word) as usize,
            Unit::Line => (self.scene.lines[in_scene] - self.scene.lines[self.range.start]) as usize,
        }
    }

    pub fn unit_count(&self, unit: Unit) -> usize {
        self.unit(unit, self.count() - 1) + 1
    }

    pub fn class(&self, glyph: usize) -> GlyphClass {
        self.scene.glyphs.classes[self.range.start + glyph]
    }

    pub fn size(&self, glyph: usize) -> f64 {
        f64::from(self.scene.sizes[self.range.start + glyph])
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.scene.typeset.map(|typeset| &*typeset.layout)
    }

    /// Its bidi level.
    pub fn level(&self, glyph: usize) -> u8 {
        let typeset = self.scene.typeset;
        typeset.map_or(0, |typeset| typeset.layout.levels.at(self.range.start + glyph))
    }

    /// What a wipe crosses, at rest. Without a layout, that is the cell.
    pub fn ink(&self, glyph: usize) -> Option<Bounds> {
        let cell = self.cell(glyph);
        let Some(Typeset { artwork, .. }) = self.scene.typeset else {
            return Some(cell.bounds());
        };
        let in_scene = self.range.start + glyph;
        let figures = self.scene.figure_bounds.get_or_init(|| artwork.figure_bounds());
        let figure = figures[artwork.glyph_figures.at(in_scene) as usize];
        let ink = ink_of(figure, artwork.paint_of(in_scene), cell)?;
        Some(ink.mapped(Matrix::IDENTITY.moved(cell.origin())))
    }

    /// Without a layout, glyphs are taken to be unit squares, with each line starting at the left.
    pub fn cell(&self, glyph: usize) -> Rect {
        let in_scene = self.range.start + glyph;
        if let Some(typeset) = self.scene.typeset {
            return typeset.layout.cells[in_scene];
        }
        let line = self.scene.lines[in_scene];
        let line_start = self.scene.lines.partition_point(|other| *other < line);
        Rect::new((in_scene - line_start) as f32, line as f32, 1.0, 1.0)
    }
}
