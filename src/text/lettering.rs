//! The glyphs of fonts that one glyph of a scene is drawn with, each in its place.

use super::drawing::Drawing;
use super::figures::Figures;
use super::font::Font;
use super::shaped::ShapedText;
use crate::bake::TypesetRequest;
use crate::runtime::{Color, Point};

/// One glyph of a font, in a cell. Lengths are in pixels, after any shrinking.
#[derive(Clone, Copy)]
pub(super) struct SetLetter {
    pub font: u32,
    pub id: u32,
    /// Its origin, from the cell's top left corner.
    pub pen: Point,
    /// Of an em.
    pub size: f32,
    /// A factor of its width.
    pub squeeze: f32,
    pub color: Color,
}

/// A shaped text that has been put on lines.
#[derive(Clone, Copy)]
pub(super) struct Lettering<'a> {
    pub request: &'a TypesetRequest<'a>,
    pub shaped: &'a ShapedText,
    pub shrink: f32,
}

impl SetLetter {
    /// Adds it to the figure under way. Gives whether it lacks colours that its font has for it.
    pub fn add_to(self, figures: &mut Figures, fonts: &mut [Font]) -> bool {
        let drawn = fonts[self.font as usize].drawings(self.id, self.size, self.color);
        for drawing in &drawn.drawings {
            self.add_drawing(drawing, figures);
        }
        drawn.lack_colors
    }

    /// A width in ems, in pixels.
    pub fn pixels(self, ems: f32) -> f32 {
        ems * self.size * self.squeeze
    }

    /// Adds a drawing in its place, at its size.
    pub fn add_drawing(self, drawing: &Drawing, figures: &mut Figures) {
        if self.squeeze == 1.0 {
            figures.add(drawing, self.pen, self.size);
            return;
        }
        let mut squeezed = drawing.clone();
        squeezed.origin.x *= self.squeeze;
        squeezed.scale.x *= self.squeeze;
        figures.add(&squeezed, self.pen, self.size);
    }
}

impl<'a> Lettering<'a> {
    /// Of a glyph's em.
    pub fn size(self, glyph: usize) -> f32 {
        self.request.style_of(glyph).size * self.shrink
    }

    /// Where a glyph's letters start on its baseline, from its cell's top left corner.
    pub fn pen(self, glyph: usize, fonts: &[Font]) -> Point {
        let cluster = &self.shaped.clusters[glyph];
        let left = cluster.indent() + cluster.margins[0];
        Point::new(
            left * self.shrink,
            fonts[cluster.font as usize].metrics.ascent * self.size(glyph),
        )
    }

    /// A glyph's own letters, starting from `pen`. A soft hyphen that is not shown has none.
    pub fn letters(self, glyph: usize, pen: Point) -> impl Iterator<Item = SetLetter> + 'a {
        let cluster = &self.shaped.clusters[glyph];
        let shown = match cluster.hidden_hyphen {
            None => self.shaped.font_glyphs_of(cluster),
            Some(_) => &[],
        };
        shown.iter().map(move |font_glyph| SetLetter {
            font: cluster.font,
            id: font_glyph.id,
            pen: pen + font_glyph.offset * self.shrink,
            size: self.size(glyph),
            squeeze: 1.0,
            color: self.request.style_of(glyph).color,
        })
    }
}
