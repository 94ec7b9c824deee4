//! Paints the markup, with its selection, warnings and caret.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Ui, vec2};

use super::sheet::MarkupSheet;
use crate::editor::state::Studio;
use crate::editor::state::actions::writing;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, BakedPicture};
use crate::runtime::Place;

pub(super) struct SheetPainter<'a> {
    pub ui: &'a Ui,
    pub field: &'a Response,
    pub sheet: &'a MarkupSheet,
    /// Where the sheet's top left corner is on the screen.
    pub origin: Pos2,
}

impl SheetPainter<'_> {
    /// Returns where the caret is on the screen.
    pub fn paint(&self, picture: &mut BakedPicture, composing: &str, studio: &Studio) -> Rect {
        let palette = Palette::of(self.ui);
        let painter = self.ui.painter_at(self.field.rect);
        let selected = writing::selected_range(studio);
        if !selected.is_empty() {
            for rect in self.cover(selected.clone()) {
                painter.rect_filled(rect, 2, palette.selected);
            }
        }
        if self.sheet.draft.text.is_empty() {
            self.invitation(&painter, studio.selection.locale());
        }
        self.sheet.text.paint(&painter, picture, self.origin);
        if composing.is_empty() {
            self.warnings(&painter, studio);
            return self.caret(&painter, studio.selection.caret());
        }
        let composed = selected.start..selected.start + composing.len();
        for rect in self.cover(composed.clone()) {
            painter.hline(rect.x_range(), rect.bottom() - 2.0, (1.5, palette.accent));
        }
        self.caret(&painter, composed.end)
    }

    fn cover(&self, range: Range<usize>) -> impl Iterator<Item = Rect> {
        self.sheet.text.cover(range, self.origin)
    }

    fn invitation(&self, painter: &Painter, locale: Option<&str>) {
        let text = match locale {
            Some(code) => format!("Type the \"{code}\" text, or start from the original under Insert"),
            None => "Type the text to animate".to_owned(),
        };
        let place = self.origin + vec2(3.0, 2.0);
        let color = Palette::of(self.ui).weak;
        painter.text(place, Align2::LEFT_TOP, text, FontId::proportional(14.0), color);
    }

    /// Underlines the problems of the text on show.
    fn warnings(&self, painter: &Painter, studio: &Studio) {
        if writing::shown_row(studio).is_some() {
            return;
        }
        let shown_locale = studio.selection.locale().map(str::to_lowercase);
        for problem in studio.checker.problems() {
            let Place::Text {
                scene,
                item,
                locale,
                span,
                ..
            } = problem.place()
            else {
                continue;
            };
            let is_in_edited_text = *scene == Some(studio.selection.scene()) && *item == studio.edited_item();
            if !is_in_edited_text || locale.as_deref().map(str::to_lowercase) != shown_locale {
                continue;
            }
            for rect in self.cover(span.clone()) {
                squiggle(painter, rect, Palette::of(self.ui).warning);
                if self.field.hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
                    self.field.clone().on_hover_text_at_pointer(problem.message());
                }
            }
        }
    }

    /// While the field has the keyboard, this also tells input methods where the caret is.
    fn caret(&self, painter: &Painter, byte: usize) -> Rect {
        let caret = self.sheet.caret(byte).translate(self.origin.to_vec2());
        if self.field.has_focus() {
            painter.vline(
                caret.left(),
                caret.y_range().shrink(1.5),
                (1.5, Palette::of(self.ui).accent),
            );
            widgets::announce_caret(self.ui, caret);
        }
        caret
    }
}

fn squiggle(painter: &Painter, rect: Rect, color: Color32) {
    let steps = (rect.width() / 2.0).max(2.0) as usize;
    let point = |step: usize| {
        let rise = if step.is_multiple_of(2) { 3.0 } else { 1.0 };
        rect.left_bottom() + vec2(step as f32 * 2.0, -rise)
    };
    painter.line((0..=steps).map(point).collect(), (1.0, color));
}
