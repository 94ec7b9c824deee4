//! One tile of the gallery: a picture, a caption and perhaps a tick.

use egui::{Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, icons};

/// A picture's height, as a share of its width.
const PICTURE_SHAPE: f32 = 0.36;
const CAPTION_HEIGHT: f32 = 17.0;

pub(super) struct Tile {
    /// What a screen reader says.
    pub name: String,
    pub caption: String,
    pub is_applied: bool,
    /// Whether it is one of the user's own.
    pub is_kept: bool,
}

impl Tile {
    pub fn height(width: f32) -> f32 {
        (width * PICTURE_SHAPE).round() + CAPTION_HEIGHT
    }

    pub fn show(&self, ui: &mut Ui, width: f32, paint_picture: impl FnOnce(&Painter, Rect)) -> Response {
        let size = vec2(width, Self::height(width));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.is_applied, &self.name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let lit = widgets::is_lit(&response);
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        paint_picture(painter, picture);
        let outline = if self.is_applied {
            Stroke::new(1.5, palette.accent)
        } else {
            Stroke::new(1.0, if lit { palette.weak } else { palette.line })
        };
        painter.rect_stroke(picture, 5, outline, StrokeKind::Inside);

        let mut room = caption.with_min_x(caption.left() + 2.0);
        if self.is_applied {
            room.max.x -= 16.0;
            let center = caption.right_center() - vec2(8.0, 0.0);
            widgets::paint_icon(painter, center, icons::CHECK, palette.accent);
        }
        if self.is_kept {
            let center = room.left_center() + vec2(5.0, 0.0);
            widgets::paint_icon(painter, center, icons::BOOKMARK_SIMPLE, palette.amber);
            room.min.x += 14.0;
        }
        let color = palette.text_if(self.is_applied || lit);
        widgets::paint_text(painter, room, &self.caption, theme::small(), color);
        response
    }
}
