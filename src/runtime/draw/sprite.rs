//! A glyph or a bar as it stands in one frame.

use super::wipe::Wipe;
use super::{Band, DrawKey, Pass, Shape, Shapes, Sweep, blur_reach};
use crate::runtime::{
    Artwork, Bounds, Channel, Color, GlyphValues, Matrix, Paint, PaintGlow, PaintOutline, PaintShadow, Point, Rect,
    TextUnit, limits,
};

/// Bars whose ends are nearer than this many pixels are one.
const TOUCHING: f32 = 0.05;
/// An outline that grows does so in this many steps a pixel, so that what is made for one frame serves others.
const OUTLINE_STEPS: f32 = 32.0;
/// The line that `trim` draws on a glyph with no outline, as a share of its cell's height, and at most in pixels.
const THIN_LINE: f32 = 0.018;
const WIDEST_THIN_LINE: f32 = 3.0;
/// Over this last share of a trim that line sinks into the fill, so that it does not vanish at once.
const SINKING: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    pub glyph: u32,
    /// As in [`DrawKey`].
    pub bar: Option<u8>,
    pub position: u32,
    /// What takes the fill and the outline: a figure's letters, or a bar.
    pub shape: Shape,
    /// From its cell to the output.
    pub matrix: Matrix,
    /// Its place among the artwork's paints.
    pub paint: u32,
    pub look: SpriteLook,
}

/// What a glyph's channels do to its paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SpriteLook {
    pub opacity: f32,
    pub tint: Color,
    /// These two are laid over those of each shadow.
    pub shadow_color: Color,
    pub shadow_offset: Point,
    /// A standard deviation, in its cell.
    pub blur: f32,
    /// The part of it that shows, in its cell.
    pub band: Option<Band>,
    pub sweep: Option<Sweep>,
    pub finish: Finish,
}

/// What the channels of looks do to a glyph's paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finish {
    pub glow: f32,
    pub outline_scale: f32,
    pub fill_opacity: f32,
    pub trim: f32,
    /// The width of the line that a trim draws where there is no outline.
    thin_line: f32,
    /// The box that clips it, in the layout.
    pub mask: Option<Bounds>,
}

impl SpriteLook {
    #[inline(always)]
    pub fn new(values: GlyphValues<'_>, band: Option<Band>) -> Self {
        let tint = values.color(Channel::ColorA);
        Self {
            opacity: values.fraction(Channel::Opacity),
            // The colour of a tint with no share must not keep two bars apart.
            tint: if tint.alpha > 0.0 { tint } else { Color::TRANSPARENT },
            shadow_color: values.color(Channel::ShadowColorA),
            shadow_offset: values.point(Channel::ShadowOffsetX, Channel::ShadowOffsetY),
            blur: values.get(Channel::Blur).max(0.0),
            band,
            sweep: None,
            finish: Finish::AT_REST,
        }
    }

    /// With every other channel at rest.
    #[inline(always)]
    pub fn plain(opacity: f32) -> Self {
        Self {
            opacity,
            tint: Color::TRANSPARENT,
            shadow_color: Color::TRANSPARENT,
            shadow_offset: Point::ZERO,
            blur: 0.0,
            band: None,
            sweep: None,
            finish: Finish::AT_REST,
        }
    }

    /// A sweep over all of the glyph is only more tint.
    pub fn set_sweep(&mut self, part: Wipe, color: Color) {
        match part {
            Wipe::Whole => self.tint = color.over(self.tint),
            Wipe::Part(band) if color.alpha > 0.0 => self.sweep = Some(Sweep { band, color }),
            Wipe::Part(_) | Wipe::Nothing => {}
        }
    }

    /// One of its paint's shadows, as the channels leave it.
    #[inline(always)]
    pub fn shadow(&self, own: &PaintShadow) -> PaintShadow {
        PaintShadow {
            offset: own.offset + self.shadow_offset,
            color: self.shadow_color.over(own.color),
            blur: own.blur,
        }
    }
}

impl Finish {
    pub const AT_REST: Self = Self {
        glow: 0.0,
        outline_scale: 1.0,
        fill_opacity: 1.0,
        trim: 1.0,
        thin_line: 0.0,
        mask: None,
    };

    pub fn new(values: GlyphValues<'_>, cell: Rect, mask: Option<Bounds>) -> Self {
        let trim = values.fraction(Channel::Trim);
        let fill_opacity = values.fraction(Channel::FillOpacity);
        let sunk = fill_opacity * (1.0 - (1.0 - trim) / SINKING).max(0.0);
        let thin_line = (cell.height * THIN_LINE).min(WIDEST_THIN_LINE) * (1.0 - sunk);
        Self {
            glow: values.get(Channel::Glow),
            outline_scale: values.get(Channel::OutlineScale).max(0.0),
            fill_opacity,
            trim,
            thin_line: if trim < 1.0 { thin_line } else { 0.0 },
            mask,
        }
    }

    /// The thin line, in the colours of the letters, where a trim needs one.
    pub fn thin_outline(&self, paint: &Paint) -> Option<PaintOutline> {
        (self.thin_line > 0.0 && paint.outline_width() == 0.0).then_some(PaintOutline {
            width: self.thin_line,
            color: paint.color,
            fill: paint.fill,
        })
    }

    /// How far an outline of this width reaches.
    #[inline(always)]
    pub fn scaled(&self, width: f32) -> f32 {
        if self.outline_scale == 1.0 {
            return width;
        }
        let scaled = (width * self.outline_scale).min(limits::SIDE.most as f32);
        (scaled * OUTLINE_STEPS).round() / OUTLINE_STEPS
    }

    /// How far all of the outlines reach.
    #[inline(always)]
    pub fn outline_width(&self, paint: &Paint) -> f32 {
        let own = paint.outline_width();
        self.scaled(if own > 0.0 { own } else { self.thin_line })
    }

    /// None where nothing glows.
    #[inline(always)]
    pub fn glow_of(&self, paint: &Paint) -> Option<PaintGlow> {
        let own = paint.glow.unwrap_or_default();
        let radius = own.radius + self.glow;
        (radius > 0.0 && own.strength > 0.0).then_some(PaintGlow { radius, ..own })
    }
}

impl Sprite {
    pub fn key(&self, pass: Pass) -> DrawKey {
        DrawKey {
            pass,
            layer: 0,
            bar: self.bar,
            position: self.position,
            glyph: self.glyph,
            figure: if let Shape::Letters { figure } = self.shape {
                figure
            } else {
                0
            },
        }
    }

    /// Whether any of it may fall in an output of this size. `to_output` starts from the layout.
    #[inline(always)]
    pub fn is_in_sight(&self, shapes: &Shapes, to_output: Matrix, size: [u32; 2]) -> bool {
        let Some(bounds) = shapes.bounds(self.shape) else {
            return false;
        };
        let paint = &shapes.artwork().paints[self.paint as usize];
        let finish = &self.look.finish;
        let mut deviation = finish.glow_of(paint).map_or(0.0, |glow| glow.radius / 2.0);
        let mut margin = Point::new(1.0, 1.0);
        for shadow in paint.shadows() {
            let offset = to_output.map_offset(shadow.offset + self.look.shadow_offset);
            deviation = deviation.max(shadow.deviation());
            margin = Point::new(margin.x.max(offset.x.abs() + 1.0), margin.y.max(offset.y.abs() + 1.0));
        }
        let side = paint.extrusion.map_or(0.0, |side| side.offset.length());
        let reach = finish.outline_width(paint) + side + blur_reach(deviation + self.look.blur);
        is_in_output(bounds.grown(reach).mapped(self.matrix), margin, size)
    }

    /// This bar and the next as one, if that carries straight on from it. Two would show a seam.
    pub fn joined_with(&self, next: &Self, artwork: &Artwork) -> Option<Self> {
        let (Shape::Rect(mut own), Shape::Rect(more)) = (self.shape, next.shape) else {
            return None;
        };
        let end = self.matrix.map(Point::new(own.x + own.width, own.y));
        let start = next.matrix.map(Point::new(more.x, more.y));
        let is_turned_alike = Matrix {
            tx: next.matrix.tx,
            ty: next.matrix.ty,
            ..self.matrix
        } == next.matrix;
        let is_touching = (end.x - start.x).abs() + (end.y - start.y).abs() < TOUCHING;
        let shift = Point::new(own.x + own.width - more.x, own.y - more.y);
        let more_here = Rect {
            x: more.x + shift.x,
            y: own.y,
            ..more
        };
        let moved = |band: Option<Band>| band.and_then(|band| band.mapped(Matrix::IDENTITY.moved(shift)));
        // One edge may cross both, or cross one and leave the other whole.
        let band = match (self.look.band, moved(next.look.band)) {
            (None, None) => None,
            (Some(band), None) if band.holds(more_here) => Some(band),
            (None, Some(band)) if band.holds(own) => Some(band),
            (Some(band), Some(other)) if band.is_near(other, TOUCHING) => Some(band),
            _ => return None,
        };
        let look = SpriteLook { band, ..self.look };
        own.width += more.width;
        // Each bar has a fill of its own where that spans less than a line.
        let mut spans = artwork.paints[self.paint as usize]
            .letter_fills()
            .map(|fill| artwork.fills[fill as usize].span);
        let joins = self.bar == next.bar
            && self.paint == next.paint
            && look == SpriteLook { band, ..next.look }
            && look.sweep.is_none()
            && spans.all(|span| matches!(span, TextUnit::Line | TextUnit::Text))
            && is_turned_alike
            && is_touching;
        joins.then_some(Self {
            shape: Shape::Rect(own),
            look,
            ..*self
        })
    }
}

/// Whether `bounds` come within `margin` of an output of this size.
#[inline(always)]
pub(super) fn is_in_output(bounds: Bounds, margin: Point, [width, height]: [u32; 2]) -> bool {
    bounds.right + margin.x > 0.0
        && bounds.bottom + margin.y > 0.0
        && bounds.left - margin.x < width as f32
        && bounds.top - margin.y < height as f32
}

/// How far past a glyph and its cell a paint may reach at rest.
pub(crate) fn paint_reach(paint: &Paint) -> f32 {
    let of_shadows = paint
        .shadows()
        .map(|shadow| shadow.offset.length() + blur_reach(shadow.deviation()));
    let of_glow = paint.glow.map(|glow| blur_reach(glow.radius / 2.0));
    let side = paint.extrusion.map_or(0.0, |side| side.offset.length());
    let of_letters = paint.outline_width() + side + of_shadows.chain(of_glow).fold(0.0, f32::max);
    let of_plates = paint.plates.iter().map(|plate| {
        let padding = plate.padding;
        let widest = padding.top.max(padding.right).max(padding.bottom).max(padding.left);
        widest + plate.outline.map_or(0.0, |outline| outline.width)
    });
    of_plates.fold(of_letters, f32::max)
}
