//! Videos on the canvas: their frames, and what stands in for one whose file cannot be read.

use egui::{Painter, Rect, Shape, Stroke, Ui};

use super::placed_items::PlacedItems;
use crate::editor::state::Studio;
use crate::editor::state::wording::file_name;
use crate::editor::widgets::CanvasCamera;
use crate::editor::widgets::theme::{self, Palette};
use crate::runtime::Frame;

/// Points around the note in a video that cannot be read, and the least that it takes across.
const MARGIN: f32 = 8.0;
const LEAST_WIDTH: f32 = 80.0;

/// For a frame of the trial that is on show, or else of the preview.
pub(super) fn add_pictures(ui: &Ui, camera: CanvasCamera, studio: &mut Studio, frame: &mut Frame) {
    let (baked, media) = match (studio.trial.shown(), studio.preview.baked()) {
        (Some(trial), _) => (&trial.baked, &trial.media),
        (None, Some(baked)) => (baked, studio.preview.media()),
        (None, None) => return,
    };
    let scale = camera.zoom * ui.pixels_per_point();
    studio
        .footage
        .add_pictures(baked, &media.videos, scale, &studio.fonts, frame);
}

pub(super) fn paint_unreadable(painter: &Painter, palette: &Palette, items: &PlacedItems<'_>, studio: &Studio) {
    for (&index, file) in &studio.preview.media().files {
        let Some(video) = items.scene.items.get(index).and_then(|item| item.video.as_ref()) else {
            continue;
        };
        if file.length.is_some() || !items.layout.poses[index].is_in_picture {
            continue;
        }
        let corners = items.corners(index, items.own_box(index));
        let stroke = Stroke::new(1.0, palette.warning);
        painter.add(Shape::convex_polygon(
            corners.to_vec(),
            palette.warning.gamma_multiply(0.08),
            stroke,
        ));
        let text = format!("{} cannot be read. Its Details say why.", file_name(video.as_ref()));
        let room = Rect::from_points(&corners).shrink(MARGIN);
        let lines = painter.layout(text, theme::small(), palette.warning, room.width().max(LEAST_WIDTH));
        painter.galley(room.left_center(), lines, palette.warning);
    }
}
