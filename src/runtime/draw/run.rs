//! Laid-out glyphs with their looks, and the boxes of their words and lines at rest.

use std::ops::Range;

use super::{Shape, Shapes, ink_of};
use crate::runtime::{
    Alternates, Artwork, BakedItem, Bounds, Column, Drawable, Frame, GlyphClass, Layout, Matrix, Motion, Paint,
    TextUnit,
};

/// A mask keeps this many pixels clear of the ink, or its smoothed edge would thin that.
const MASK_MARGIN: f32 = 1.0;

/// What a list is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// One picture of this width and height. What lies outside it is left out, and bars that line up are joined.
    Picture([u32; 2]),
    /// One picture with no edges, for a host that puts it where it likes.
    Placing,
    /// Following each glyph and bar from frame to frame, so all stay apart, wherever they are, and keep their shapes.
    Tracking,
}

/// Whether something is drawn to be seen, or for its shape alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Ink,
    Mask,
}

/// A main text, or an item's own glyphs.
#[derive(Clone, Copy)]
pub(super) struct GlyphRun<'a> {
    pub artwork: &'a Artwork,
    pub motion: &'a Motion,
    pub layout: &'a Layout,
    pub figures: &'a Column<u32>,
    pub paints: &'a Column<u32>,
    pub alternates: Option<&'a Alternates>,
    /// Whether shapes overlap at rest, so that they must fade as one layer.
    pub joined: bool,
    /// Whether a figure's layers are one picture.
    pub is_picture: bool,
}

/// A run as it stands in one frame.
#[derive(Clone, Copy)]
pub(super) struct PlacedRun<'a> {
    pub run: GlyphRun<'a>,
    pub frame: &'a Frame,
    /// From the run's layout to the output.
    pub to_output: Matrix,
    /// From the canvas, whose pixels pixel art keeps to, to the output.
    pub view: Matrix,
    pub purpose: Purpose,
    pub role: Role,
}

/// What a box at rest is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoxUse {
    /// The ink of the glyphs that have this fill, in each unit that it spans.
    Fill(u32),
    /// The cells and the ink of each such unit.
    Mask(TextUnit),
}

/// Remembers the last box of each use, since neighbouring glyphs ask for the same one.
#[derive(Debug, Default)]
pub(super) struct RestingBoxes(Vec<RestingBox>);

#[derive(Debug)]
struct RestingBox {
    used_for: BoxUse,
    glyphs: Range<usize>,
    bounds: Bounds,
}

impl<'a> GlyphRun<'a> {
    pub fn main_text(scene: Drawable<'a>) -> Self {
        Self {
            artwork: scene.artwork,
            motion: scene.motion,
            layout: scene.layout,
            figures: &scene.artwork.glyph_figures,
            paints: &scene.artwork.glyph_paints,
            alternates: scene.artwork.alternates.as_deref(),
            joined: scene.artwork.joined,
            is_picture: false,
        }
    }

    pub fn of_item(scene: Drawable<'a>, item: &'a BakedItem) -> Self {
        let Some(item) = &item.glyphs else {
            return Self::main_text(scene);
        };
        Self {
            artwork: scene.artwork,
            motion: &item.motion,
            layout: &item.layout,
            figures: &item.looks.figures,
            paints: &item.looks.paints,
            alternates: item.looks.alternates.as_deref(),
            joined: item.looks.joined,
            is_picture: item.looks.is_picture,
        }
    }

    #[inline(always)]
    pub fn paint_of(self, glyph: usize) -> &'a Paint {
        &self.artwork.paints[self.paints.at(glyph) as usize]
    }

    /// False if no glyph's paint passes the test. It looks at the shorter of two lists, since a scene may have many
    /// paints and a text many glyphs.
    pub fn may_have_paint(self, test: impl Fn(&Paint) -> bool) -> bool {
        let paints = &self.artwork.paints;
        let own = self.paints.values();
        if own.len() < paints.len() {
            own.iter().any(|paint| test(&paints[*paint as usize]))
        } else {
            paints.iter().any(test)
        }
    }

    pub fn is_whitespace(self, glyph: usize) -> bool {
        self.motion.glyphs.classes[glyph].is(GlyphClass::WHITESPACE)
    }

    /// The glyphs that share a unit with `glyph`. The text is its page.
    fn unit_around(self, glyph: usize, unit: TextUnit) -> Range<usize> {
        let Layout {
            lines, pages, cells, ..
        } = self.layout;
        let line = self
            .layout
            .line_glyphs(lines.partition_point(|line| line.end as usize <= glyph));
        match unit {
            TextUnit::Glyph => glyph..glyph + 1,
            TextUnit::Word => {
                let words = &self.motion.glyphs.words;
                let is_other = |other: &usize| words[*other] != words[glyph];
                let start = (line.start..glyph)
                    .rfind(is_other)
                    .map_or(line.start, |before| before + 1);
                start..(glyph..line.end).find(is_other).unwrap_or(line.end)
            }
            TextUnit::Line => line,
            TextUnit::Text => {
                let next = pages.partition_point(|first| *first as usize <= glyph);
                let start = pages[..next].last().map_or(0, |first| *first as usize);
                start
                    ..pages
                        .get(next)
                        .map_or(cells.len(), |first| cells.len().min(*first as usize))
            }
        }
    }

    /// What one glyph adds to a box, in the layout.
    fn share_of(self, shapes: &Shapes, glyph: usize, used_for: BoxUse) -> Option<Bounds> {
        let cell = self.layout.cells[glyph];
        let paint = self.paint_of(glyph);
        let figure = shapes.bounds(Shape::Letters {
            figure: self.figures.at(glyph),
        });
        match used_for {
            BoxUse::Fill(fill) if paint.letter_fills().any(|own| own == fill) => Some(figure?.moved(cell.origin())),
            BoxUse::Fill(_) => None,
            BoxUse::Mask(_) => {
                let ink = ink_of(figure, paint, cell)?.grown(MASK_MARGIN);
                Some(ink.moved(cell.origin()).union(cell.bounds()))
            }
        }
    }
}

impl RestingBoxes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The box around `glyph`, in the layout. It is the glyph's cell where its unit has no ink.
    pub fn around(&mut self, run: GlyphRun<'_>, shapes: &Shapes, glyph: usize, used_for: BoxUse) -> Bounds {
        if let Some(place) = self.0.iter().position(|known| known.used_for == used_for) {
            if self.0[place].glyphs.contains(&glyph) {
                return self.0[place].bounds;
            }
            self.0.swap_remove(place);
        }
        let unit = match used_for {
            BoxUse::Fill(fill) => run.artwork.fills[fill as usize].span,
            BoxUse::Mask(unit) => unit,
        };
        let glyphs = run.unit_around(glyph, unit);
        let shares = glyphs.clone().filter_map(|glyph| run.share_of(shapes, glyph, used_for));
        let bounds = shares.reduce(Bounds::union).unwrap_or(run.layout.cells[glyph].bounds());
        self.0.push(RestingBox {
            used_for,
            glyphs,
            bounds,
        });
        bounds
    }
}
