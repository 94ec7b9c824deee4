//! The checks of paints and fills.

use crate::runtime::{Artwork, Color, Fill, FillKind, Insets, Paint, PaintOutline, PaintPlate, Point, limits};

/// No length in sound artwork comes near this, and sums and products of such lengths stay finite.
const LONGEST: f32 = 1e9;
/// An underline and a strike.
const MOST_BARS: usize = 2;
/// A style's own, and a highlighter.
const MOST_PLATES: usize = 2;

pub(super) fn is_valid_paint(artwork: &Artwork, paint: &Paint) -> bool {
    let most_layers = limits::PAINT_LAYERS.most as usize;
    is_valid_coloring(artwork, paint.color, paint.fill)
        && paint.outlines().count() <= most_layers
        && paint.outlines().all(|outline| is_valid_outline(artwork, outline))
        && paint.shadows().count() <= most_layers
        && paint
            .shadows()
            .all(|shadow| is_color(shadow.color) && is_length(shadow.blur) && is_near(shadow.offset))
        && paint
            .glow
            .is_none_or(|glow| is_length(glow.radius) && is_length(glow.strength) && glow.color.is_none_or(is_color))
        && paint
            .extrusion
            .is_none_or(|side| is_near(side.offset) && is_valid_coloring(artwork, side.color, side.fill))
        && paint.plates.len() <= MOST_PLATES
        && paint.plates.iter().all(|plate| is_valid_plate(artwork, plate))
        && paint.bars.len() <= MOST_BARS
        && paint
            .bars
            .iter()
            .all(|bar| is_length(bar.top.abs()) && is_length(bar.thickness))
}

pub(super) fn is_valid_fill(artwork: &Artwork, fill: &Fill) -> bool {
    let has_valid_kind = match fill.kind {
        FillKind::Linear(angle) => angle.is_finite() && !fill.stops.is_empty(),
        FillKind::Radial => !fill.stops.is_empty(),
        FillKind::Image(image) => (image as usize) < artwork.images.len(),
    };
    has_valid_kind
        && fill.stops.is_sorted_by(|a, b| a.place <= b.place)
        && fill
            .stops
            .iter()
            .all(|stop| (0.0..=1.0).contains(&stop.place) && is_color(stop.color))
}

fn is_valid_coloring(artwork: &Artwork, color: Color, fill: Option<u32>) -> bool {
    is_color(color) && fill.is_none_or(|fill| (fill as usize) < artwork.fills.len())
}

fn is_valid_outline(artwork: &Artwork, outline: &PaintOutline) -> bool {
    is_length(outline.width) && is_valid_coloring(artwork, outline.color, outline.fill)
}

fn is_valid_plate(artwork: &Artwork, plate: &PaintPlate) -> bool {
    let Insets {
        top,
        right,
        bottom,
        left,
    } = plate.padding;
    is_valid_coloring(artwork, plate.color, plate.fill)
        && [top, right, bottom, left].iter().all(|side| is_length(side.abs()))
        && is_length(plate.radius)
        && plate.outline.is_none_or(|outline| is_valid_outline(artwork, &outline))
}

pub(super) fn is_color(color: Color) -> bool {
    color.to_array().iter().all(|part| (0.0..=1.0).contains(part))
}

fn is_length(length: f32) -> bool {
    (0.0..=LONGEST).contains(&length)
}

pub(super) fn is_near(point: Point) -> bool {
    is_length(point.x.abs()) && is_length(point.y.abs())
}
