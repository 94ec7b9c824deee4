//! Puts lines on the canvas, and glyphs on their lines.

use super::font::Font;
use super::lines::{ContentBox, Lines, MeasuredLine, height_of, pages};
use super::shaped::ShapedText;
use crate::bake::TypesetRequest;
use crate::project::{Align, VerticalAlign};
use crate::runtime::{Column, Layout, Line, Rect, visual_order};

/// Also takes from `shaped` the space that the ends of lines do not keep.
pub(super) fn place(shaped: &mut ShapedText, lines: &Lines, request: &TypesetRequest<'_>, fonts: &[Font]) -> Layout {
    let room = ContentBox::of(request);
    let style = &request.styles[0];
    let shrink = lines.shrink;
    let mut layout = Layout {
        width: request.canvas.width,
        height: request.canvas.height,
        cells: vec![Rect::default(); shaped.clusters.len()],
        ..Layout::default()
    };
    let mut order = Vec::new();
    for page in pages(&lines.lines) {
        layout.pages.push(page[0].glyphs.start as u32);
        let mut top = room.top + (room.height - height_of(page) * shrink) * vertical_anchor(style.valign);
        for line in page {
            let hanging = trim(shaped, line);
            let anchor = anchor(style.align, line);
            let baseline = top + line.above * shrink;
            let height = line.height() * shrink;
            let mut x = room.left + (room.width - line.width * shrink) * anchor;
            if line.right_to_left {
                x -= hanging * shrink;
            }
            visual_order(line.glyphs.clone(), |glyph| shaped.clusters[glyph].level, &mut order);
            for &glyph in &order {
                let cluster = &shaped.clusters[glyph];
                let metrics = fonts[cluster.font as usize].metrics;
                let size = f64::from(request.style_of(glyph).size) * shrink;
                let advance = cluster.step() * shrink;
                let ascent = f64::from(metrics.ascent) * size;
                let rise = f64::from(request.rise_of(glyph)) * shrink;
                let descent = f64::from(metrics.descent) * size;
                layout.cells[glyph] = Rect {
                    x: x as f32,
                    y: (baseline - rise - ascent) as f32,
                    width: advance.max(0.0) as f32,
                    height: (ascent + descent) as f32,
                };
                x += advance;
            }
            layout.lines.push(Line {
                end: line.glyphs.end as u32,
                top: top as f32,
                height: height as f32,
                baseline: baseline as f32,
                anchor: anchor as f32,
            });
            top += height;
        }
    }
    if layout.pages.is_empty() {
        layout.pages.push(0);
    }
    layout.levels = Column::from_fn(shaped.clusters.len(), |glyph| shaped.clusters[glyph].level);
    layout
}

/// Drops the last letter's spacing and, where a line wraps, drops its spaces or shows its soft hyphen. Gives the width
/// of the spaces that still hang.
fn trim(shaped: &mut ShapedText, line: &MeasuredLine) -> f64 {
    if let Some(last) = shaped.clusters[line.glyphs.start..line.inked_end].last_mut() {
        last.spacing = 0.0;
        if line.wrapped && line.inked_end == line.glyphs.end {
            last.advance += last.hidden_hyphen.take().unwrap_or(0.0);
        }
    }
    let mut hanging = 0.0;
    for cluster in &mut shaped.clusters[line.inked_end..line.glyphs.end] {
        // Rule L1 of UAX #9.
        cluster.level = line.right_to_left.into();
        cluster.spacing = 0.0;
        if line.wrapped {
            cluster.advance = 0.0;
        }
        hanging += f64::from(cluster.advance);
    }
    hanging
}

/// The share of the spare width that lies to the left of a line.
pub(super) fn anchor(align: Align, line: &MeasuredLine) -> f64 {
    let start = if line.right_to_left { 1.0 } else { 0.0 };
    match align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
        Align::Start => start,
        Align::End => 1.0 - start,
    }
}

/// The share of the spare height that lies above the text.
pub(super) fn vertical_anchor(align: VerticalAlign) -> f64 {
    match align {
        VerticalAlign::Top => 0.0,
        VerticalAlign::Middle => 0.5,
        VerticalAlign::Bottom => 1.0,
    }
}
