//! The lines that are drawn over the glyphs.

use egui::{Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2};

use super::item_handles::outline;
use super::placed_glyphs::PlacedGlyphs;
use crate::editor::state::{Preview, Studio, ViewOptions};
use crate::editor::widgets::theme::Palette;
use crate::runtime::{Bounds, Channel, Frame, GlyphClass};

const PATH_SAMPLES: usize = 120;
/// The most glyphs that one motion path may have evaluated.
const PATH_BUDGET: usize = 200_000;

pub(super) fn paint(painter: &Painter, glyphs: &PlacedGlyphs<'_>, studio: &Studio, palette: &Palette) {
    let options = &studio.settings.view;
    if options.lines || options.baselines {
        lines(painter, glyphs, options, palette);
    }
    if options.clusters || options.glyphs || options.pivots {
        let figures = match &glyphs.baked.artwork {
            Some(artwork) if options.glyphs => artwork.figure_bounds(),
            _ => Vec::new(),
        };
        for glyph in glyphs.frame.glyphs() {
            glyph_marks(painter, glyphs, glyph, &figures, options, palette);
        }
    }
    if let Some(glyph) = studio.selection.glyph() {
        if options.motion_path {
            motion_path(painter, glyphs, glyph, &studio.preview, palette);
        }
        outline(painter, glyphs.corners(glyph), Stroke::new(1.5, palette.accent));
    }
}

fn glyph_marks(
    painter: &Painter,
    glyphs: &PlacedGlyphs<'_>,
    glyph: usize,
    figures: &[Option<Bounds>],
    options: &ViewOptions,
    palette: &Palette,
) {
    let corners = glyphs.corners(glyph);
    let is_in_sight = glyphs.is_visible(glyph) && painter.clip_rect().intersects(Rect::from_points(&corners));
    if !is_in_sight {
        return;
    }
    if options.clusters {
        outline(painter, corners, Stroke::new(1.0, palette.teal.gamma_multiply(0.7)));
    }
    if options.glyphs
        && let Some(ink) = glyphs.ink_bounds(glyph, figures)
    {
        let stroke = Stroke::new(1.0, palette.amber.gamma_multiply(0.8));
        outline(painter, glyphs.quad(glyph, ink), stroke);
    }
    if options.pivots && !glyphs.baked.motion.glyphs.classes[glyph].is(GlyphClass::WHITESPACE) {
        painter.circle(glyphs.pivot(glyph), 2.5, palette.pink, (1.0, palette.backdrop));
    }
}

fn lines(painter: &Painter, glyphs: &PlacedGlyphs<'_>, options: &ViewOptions, palette: &Palette) {
    let Some(layout) = &glyphs.baked.layout else { return };
    let camera = glyphs.camera;
    for (number, line) in layout.lines.iter().enumerate() {
        let members = layout.line_glyphs(number);
        let is_on_other_page = layout.pages.len() > 1 && !members.clone().any(|glyph| glyphs.is_visible(glyph));
        if members.is_empty() || is_on_other_page {
            continue;
        }
        let cells = members.map(|glyph| glyphs.cell(glyph));
        let across = cells.fold(Rect::NOTHING, Rect::union).x_range();
        let bounds = camera.rect_to_screen(Rect::from_x_y_ranges(across, line.top..=line.top + line.height));
        if options.lines {
            painter.rect_stroke(bounds, 0, (1.0, palette.blue.gamma_multiply(0.8)), StrokeKind::Middle);
        }
        if options.baselines {
            painter.hline(
                bounds.x_range().expand(12.0),
                camera.to_screen(pos2(0.0, line.baseline)).y,
                (1.0, palette.red),
            );
        }
    }
}

/// Where the glyph's pivot goes over the whole source. Dots are evenly spaced in time.
fn motion_path(painter: &Painter, glyphs: &PlacedGlyphs<'_>, glyph: usize, preview: &Preview, palette: &Palette) {
    let cell = glyphs.cell(glyph);
    // Each sample is of a whole page, so a long page gets fewer.
    let samples = (PATH_BUDGET / glyphs.frame.glyphs().len().max(1)).clamp(2, PATH_SAMPLES);
    let mut frame = Frame::default();
    let place_at = |step: usize| {
        preview.sample_frame(preview.length() * step as f64 / samples as f64, &mut frame);
        let vector = |x, y| Vec2::from(frame.glyph(glyph).point(x, y).to_array());
        let in_cell = cell.size() * vector(Channel::PivotX, Channel::PivotY);
        let pivot = cell.min + in_cell + vector(Channel::TranslationX, Channel::TranslationY);
        let place = glyphs.camera.to_screen(pivot);
        (place.to_vec2().length() < 1e6).then_some(place)
    };
    let mut path: Vec<Pos2> = (0..=samples).filter_map(place_at).collect();
    path.dedup();
    if path.len() < 2 {
        return;
    }
    for pair in path.windows(2) {
        painter.line_segment([pair[0], pair[1]], (1.0, palette.accent.gamma_multiply(0.8)));
    }
    for dot in path.iter().step_by(5) {
        painter.circle_filled(*dot, 1.6, palette.accent);
    }
}
