//! How a glyph is painted: the parts of a text style that drawing reads.
//!
//! Where something has both a `color` and a `fill`, the colour lies over the fill. A fill is a place among the artwork's.

use serde::Serialize;

use super::{Color, Insets, Point, choice};

choice! {
    /// A stretch of text that something is measured over.
    pub(crate) enum TextUnit { Line = "line", Glyph = "glyph", Word = "word", Text = "text" }
}

/// Its serial form tells equal ones apart from others, and is in no file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Paint {
    pub color: Color,
    pub fill: Option<u32>,
    /// The innermost outline, and those around it from the inside out.
    pub outline: Option<PaintOutline>,
    pub outer_outlines: Vec<PaintOutline>,
    /// The top shadow, and those under it. Every paint has one, since an effect may give a transparent shadow a colour.
    pub shadow: PaintShadow,
    pub lower_shadows: Vec<PaintShadow>,
    pub glow: Option<PaintGlow>,
    pub extrusion: Option<PaintExtrusion>,
    /// From the bottom up.
    pub plates: Vec<PaintPlate>,
    /// The underline and the strike, where the style has them.
    pub bars: Vec<Bar>,
    /// Whether it is drawn in whole pixels of the canvas.
    pub pixel: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct PaintOutline {
    /// Outside the letter.
    pub width: f32,
    pub color: Color,
    pub fill: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct PaintShadow {
    pub offset: Point,
    pub color: Color,
    /// As in CSS: twice the standard deviation.
    pub blur: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct PaintGlow {
    /// Twice the standard deviation.
    pub radius: f32,
    /// None for the letters' own.
    pub color: Option<Color>,
    pub strength: f32,
}

/// The solid side of a letter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct PaintExtrusion {
    /// From the letter to its back, in its cell.
    pub offset: Point,
    pub color: Color,
    pub fill: Option<u32>,
}

/// A box behind neighbouring glyphs that have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct PaintPlate {
    pub unit: TextUnit,
    pub color: Color,
    pub fill: Option<u32>,
    pub padding: Insets,
    pub radius: f32,
    pub outline: Option<PaintOutline>,
}

/// An underline or a strike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Bar {
    /// From the baseline down to its top.
    pub top: f32,
    pub thickness: f32,
}

/// A gradient or an image, which covers the ink of each unit of text at rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fill {
    pub kind: FillKind,
    pub span: TextUnit,
    /// In order. Each part of a colour changes evenly between two of them. An image has none.
    pub stops: Vec<FillStop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum FillKind {
    /// At this angle, as in CSS: 0 runs upwards and 90 to the right.
    Linear(f32),
    /// From the middle to the corners.
    Radial,
    /// By its place among the artwork's images.
    Image(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct FillStop {
    /// From 0 to 1.
    pub place: f32,
    pub color: Color,
}

impl Paint {
    /// Innermost first.
    pub fn outlines(&self) -> impl Iterator<Item = &PaintOutline> {
        self.outline.iter().chain(&self.outer_outlines)
    }

    /// Top first.
    pub fn shadows(&self) -> impl Iterator<Item = &PaintShadow> {
        std::iter::once(&self.shadow).chain(&self.lower_shadows)
    }

    /// How far the outlines reach outside the letter.
    #[inline(always)]
    pub fn outline_width(&self) -> f32 {
        self.outlines().fold(0.0, |widest, outline| widest.max(outline.width))
    }

    /// The fills of its letters, their outlines and their sides.
    pub fn letter_fills(&self) -> impl Iterator<Item = u32> {
        let of_outlines = self.outlines().filter_map(|outline| outline.fill);
        let of_side = self.extrusion.and_then(|side| side.fill);
        self.fill.into_iter().chain(of_outlines).chain(of_side)
    }

    /// Calls `visit` on every fill that it names.
    pub fn visit_fills(&mut self, mut visit: impl FnMut(&mut u32)) {
        let mut slots = vec![&mut self.fill];
        let outlines = self.outline.iter_mut().chain(&mut self.outer_outlines);
        slots.extend(outlines.map(|outline| &mut outline.fill));
        slots.extend(self.extrusion.as_mut().map(|side| &mut side.fill));
        for plate in &mut self.plates {
            slots.push(&mut plate.fill);
            slots.extend(plate.outline.as_mut().map(|outline| &mut outline.fill));
        }
        for fill in slots.into_iter().flatten() {
            visit(fill);
        }
    }
}

impl PaintShadow {
    /// The standard deviation of its blur.
    pub fn deviation(&self) -> f32 {
        self.blur / 2.0
    }
}

/// The glow that the `glow` channel widens where a style has none.
impl Default for PaintGlow {
    fn default() -> Self {
        Self {
            radius: 0.0,
            color: None,
            strength: 1.0,
        }
    }
}
