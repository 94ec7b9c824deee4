//! A picture just large enough for one entry, and the ways in which it is coloured and laid on another.

use tiny_skia::{
    BlendMode, FilterQuality, IntRect, IntSize, Mask, Paint, Pattern, Pixmap, PixmapPaint, Shader, SpreadMode,
    Transform,
};

use crate::render::paths::skia_transform;
use crate::runtime::draw::{Band, Brush};
use crate::runtime::{Bounds, Color, Matrix, Point};

/// tiny-skia counts in 32-bit fixed point, and cannot clip a shape that reaches further than this.
const FURTHEST: f32 = 5e8;
/// tiny-skia snaps a picture to whole pixels if its scale is exactly 1, which would make slow motion jump.
const NOT_QUITE_ONE: f32 = 1.000_001;

/// A picture that covers part of a larger one.
#[derive(Clone)]
pub(super) struct Stamp {
    pub pixmap: Pixmap,
    pub area: IntRect,
}

impl Stamp {
    pub fn new(area: IntRect) -> Option<Self> {
        Some(Self {
            pixmap: Pixmap::new(area.width(), area.height())?,
            area,
        })
    }

    /// A transparent stamp for as much of `bounds` as lies `within`.
    pub fn around(bounds: Bounds, within: IntRect) -> Option<Self> {
        let bounds = bounds.grown(1.0);
        let left = bounds.left.max(within.left() as f32);
        let top = bounds.top.max(within.top() as f32);
        let right = bounds.right.ceil().min(within.right() as f32);
        let bottom = bounds.bottom.ceil().min(within.bottom() as f32);
        Self::new(IntRect::from_ltrb(
            left as i32,
            top as i32,
            right as i32,
            bottom as i32,
        )?)
    }

    /// `matrix`, and then on into the stamp's own pixels.
    pub fn transform(&self, matrix: Matrix) -> Transform {
        skia_transform(matrix.moved(Point::new(-self.area.x() as f32, -self.area.y() as f32)))
    }

    /// Draws a picture as the unit square under `matrix`.
    pub fn draw_picture(&mut self, picture: &Pixmap, matrix: Matrix, is_crisp: bool) {
        let Some(square) = tiny_skia::Rect::from_xywh(0.0, 0.0, 1.0, 1.0) else {
            return;
        };
        if !is_drawable(Bounds::UNIT.mapped(matrix)) {
            return;
        }
        let shader = pattern_of(picture, is_crisp);
        let transform = self.transform(matrix);
        self.pixmap.fill_rect(
            square,
            &Paint {
                shader,
                anti_alias: !is_crisp,
                ..Paint::default()
            },
            transform,
            None,
        );
    }

    /// Takes the brush's colour, but not its alpha.
    pub fn recolor(&mut self, brush: Brush) {
        let blend_mode = match brush {
            Brush::Solid(_) => BlendMode::SourceIn,
            Brush::Multiply(_) => BlendMode::Modulate,
        };
        let opaque = Color {
            alpha: 1.0,
            ..brush.color()
        };
        self.paint_all(Shader::SolidColor(skia_color(opaque)), blend_mode);
    }

    /// The shader is in the stamp's own pixels.
    pub fn paint_all(&mut self, shader: Shader<'_>, blend_mode: BlendMode) {
        let paint = Paint {
            shader,
            blend_mode,
            anti_alias: false,
            force_hq_pipeline: true,
            ..Paint::default()
        };
        let whole = self.area.size().to_int_rect(0, 0).to_rect();
        self.pixmap.fill_rect(whole, &paint, Transform::identity(), None);
    }

    /// Moves its colours towards `color` by that one's alpha, within a band if there is one.
    pub fn tint(&mut self, color: Color, band: Option<Band>) {
        let mut tint = self.clone();
        tint.pixmap.fill(skia_color(color));
        if let Some(band) = band {
            tint.keep_in(band);
        }
        let paint = PixmapPaint {
            blend_mode: BlendMode::SourceAtop,
            ..PixmapPaint::default()
        };
        self.pixmap
            .draw_pixmap(0, 0, tint.pixmap.as_ref(), &paint, Transform::identity(), None);
    }

    /// The centres of its pixels, row by row.
    fn centres(&self) -> impl Iterator<Item = Point> + use<> {
        let area = self.area;
        let row = move |y: i32| (area.left()..area.right()).map(move |x| Point::new(x as f32 + 0.5, y as f32 + 0.5));
        (area.top()..area.bottom()).flat_map(row)
    }

    pub fn keep_in(&mut self, band: Band) {
        let shares = self
            .centres()
            .map(|centre| (band.share_at(centre) * 255.0).round() as u8);
        if let Some(mask) = Mask::from_vec(shares.collect(), self.area.size()) {
            self.pixmap.apply_mask(&mask);
        }
    }

    pub fn lay_over(&mut self, top: &Self, alpha: f32) {
        let paint = PixmapPaint {
            opacity: alpha,
            ..PixmapPaint::default()
        };
        let x = top.area.x() - self.area.x();
        let y = top.area.y() - self.area.y();
        self.pixmap
            .draw_pixmap(x, y, top.pixmap.as_ref(), &paint, Transform::identity(), None);
    }

    /// Lays `top` by the rule `Replace`. The alpha of `shape`, which lies where it does, is its coverage.
    pub fn replace_with(&mut self, top: &Self, shape: &Self, alpha: f32, opacity: f32, band: Option<Band>) {
        let mut in_band = top
            .centres()
            .map(|centre| band.map_or(1.0, |band| band.share_at(centre)));
        let mut coverages = shape
            .pixmap
            .pixels()
            .iter()
            .map(|pixel| f32::from(pixel.alpha()) / 255.0);
        self.mix_in(top, |_, under| {
            let fade = in_band.next().unwrap_or(1.0);
            let share = (opacity * fade * 255.0 / f32::from(under.max(1))).min(1.0);
            [alpha * fade, 1.0 - coverages.next().unwrap_or(0.0) * share]
        });
    }

    /// Lays `top` by the rule `Add`.
    pub fn add(&mut self, top: &Self, alpha: f32) {
        self.mix_in(top, |own, under| {
            [alpha.min(f32::from(255 - under) / f32::from(own.max(1))), 1.0]
        });
    }

    /// Lays `top`, which lies within this stamp. For each pixel, `shares` is given the alphas of the two, and says how
    /// much of each to take.
    fn mix_in(&mut self, top: &Self, mut shares: impl FnMut(u8, u8) -> [f32; 2]) {
        let left = (top.area.x() - self.area.x()) as usize;
        let first_row = (top.area.y() - self.area.y()) as usize;
        let (sources, _) = top.pixmap.data().as_chunks::<4>();
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        let rows = pixels.chunks_mut(self.area.width() as usize).skip(first_row);
        for (row, sources) in rows.zip(sources.chunks(top.area.width() as usize)) {
            for (under, source) in row[left..].iter_mut().zip(sources) {
                let [taken, kept] = shares(source[3], under[3]);
                for (under, source) in under.iter_mut().zip(source) {
                    *under = (f32::from(*source) * taken + f32::from(*under) * kept).round() as u8;
                }
            }
        }
    }
}

/// A picture as the unit square.
pub(super) fn pattern_of(picture: &Pixmap, is_crisp: bool) -> Shader<'_> {
    let fit = Transform::from_scale(
        NOT_QUITE_ONE / picture.width() as f32,
        NOT_QUITE_ONE / picture.height() as f32,
    );
    let quality = if is_crisp {
        FilterQuality::Nearest
    } else {
        FilterQuality::Bilinear
    };
    Pattern::new(picture.as_ref(), SpreadMode::Pad, quality, 1.0, fit)
}

pub(super) fn skia_color(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.to_rgba8();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

pub(super) fn is_drawable(bounds: Bounds) -> bool {
    [bounds.left, bounds.top, bounds.right, bounds.bottom]
        .iter()
        .all(|side| side.abs() < FURTHEST)
}

pub(super) fn pixmap_of(pixels: &[u32], width: u32, height: u32) -> Option<Pixmap> {
    Pixmap::from_vec(bytemuck::cast_slice(pixels).to_vec(), IntSize::from_wh(width, height)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_at_its_own_size_can_lie_between_pixels() {
        let dot = pixmap_of(&[0, u32::MAX, 0, 0], 4, 1).unwrap();
        let mut stamp = Stamp::new(IntRect::from_xywh(0, 0, 4, 1).unwrap()).unwrap();
        stamp.draw_picture(&dot, Matrix::placing(Point::new(0.5, 0.0), Point::new(4.0, 1.0)), false);
        for shared in &stamp.pixmap.pixels()[1..3] {
            assert!(shared.alpha().abs_diff(128) <= 1, "{shared:?}");
        }
    }
}
