//! A one-line field for text that has right-to-left letters. It shares its caret and its undo with egui's own field, so
//! that either can take over from the other in the middle of a word.

use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    Color32, CursorIcon, Event, EventFilter, Id, Key, Pos2, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};
use unicode_segmentation::UnicodeSegmentation;

use super::picture::BakedPicture;
use super::text_sheet::{SheetGlyphs, SheetStyle, TextSheet};
use super::theme::{self, Palette, RADIUS};
use super::typist::{TextSelection, TypedText, Typist, announce_caret};
use crate::files::Assets;
use crate::text::Shaper;

const MARGIN: f32 = 6.0;

/// What the fields on show keep from frame to frame.
#[derive(Default)]
struct LineFields {
    shaper: Shaper,
    views: HashMap<Id, LineView>,
}

#[derive(Default)]
struct LineView {
    sheet: Option<(LineDraft, TextSheet)>,
    picture: BakedPicture,
    typist: Typist,
    /// How far the text is moved to keep the caret in sight.
    scrolled: f32,
    last_pass: u64,
}

/// All that a sheet depends on.
#[derive(PartialEq)]
struct LineDraft {
    text: String,
    width: u32,
    color: Color32,
}

struct TypedLine<'a> {
    ui: &'a Ui,
    text: &'a mut String,
    selection: TextSelection,
}

impl TypedText for TypedLine<'_> {
    fn text(&self) -> &str {
        self.text
    }

    fn selection(&self) -> TextSelection {
        self.selection
    }

    fn select(&mut self, selection: TextSelection) {
        self.selection = selection;
    }

    fn type_over_selection(&mut self, typed: &str) {
        let range = self.selection.range();
        self.selection = TextSelection::at(range.start + typed.len());
        self.text.replace_range(range, &typed.replace('\n', " "));
    }

    fn copy_selection(&mut self) {
        self.ui.copy_text(self.text[self.selection.range()].to_owned());
    }
}

impl TypedLine<'_> {
    /// As egui keeps it, in characters.
    fn cursors(&self) -> CCursorRange {
        let cursor = |byte: usize| CCursor::new(self.text[..byte].chars().count());
        CCursorRange::two(cursor(self.selection.anchor), cursor(self.selection.caret))
    }

    fn set_cursors(&mut self, cursors: CCursorRange) {
        let byte = |cursor: CCursor| {
            let found = self.text.char_indices().nth(cursor.index.0);
            found.map_or(self.text.len(), |(byte, _)| byte)
        };
        self.selection = TextSelection {
            anchor: byte(cursors.secondary),
            caret: byte(cursors.primary),
        };
    }

    fn undo_or_redo(&mut self, state: &mut TextEditState, is_redo: bool) {
        let now = (self.cursors(), self.text.clone());
        let mut undoer = state.undoer();
        let other = if is_redo { undoer.redo(&now) } else { undoer.undo(&now) };
        if let Some((cursors, text)) = other {
            self.text.clone_from(text);
            self.set_cursors(*cursors);
        }
        state.set_undoer(undoer);
    }

    fn remember(&self, state: &mut TextEditState) {
        let mut undoer = state.undoer();
        undoer.feed_state(self.ui.time(), &(self.cursors(), self.text.clone()));
        state.set_undoer(undoer);
    }
}

pub(super) fn line_field(ui: &mut Ui, id: Id, rect: Rect, text: &mut String) -> Response {
    let response = ui.interact(rect, id, Sense::click_and_drag());
    let mut response = response.on_hover_cursor(CursorIcon::Text);
    let fields = ui.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<LineFields>>>(Id::NULL).clone());
    let LineFields { shaper, views } = &mut *fields.lock();
    let pass = ui.cumulative_pass_nr();
    views.retain(|_, view| view.last_pass + 1 >= pass);
    let view = views.entry(id).or_default();
    view.last_pass = pass;

    let before = text.clone();
    let mut state = TextEditState::load(ui, id).unwrap_or_default();
    let mut line = TypedLine {
        ui,
        selection: TextSelection::at(text.len()),
        text,
    };
    if let Some(cursors) = state.cursor.char_range() {
        line.set_cursors(cursors);
    }
    view.listen(&response, shaper, &mut line, &mut state);
    view.lay_out(shaper, &line, rect);
    view.paint(&response, &line);
    state.cursor.set_char_range(Some(line.cursors()));
    state.store(ui, id);
    if *text != before {
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::text_edit(ui.is_enabled(), &before, &*text, ""));
    response
}

impl LineView {
    fn lay_out(&mut self, shaper: &Shaper, line: &TypedLine<'_>, rect: Rect) {
        let mut text = line.text.clone();
        text.insert_str(line.selection.range().start, &self.typist.composing);
        let draft = LineDraft {
            text,
            width: (rect.width() - 2.0 * MARGIN).max(1.0) as u32,
            color: Palette::of(line.ui).text,
        };
        if self.sheet.as_ref().is_some_and(|(known, _)| *known == draft) {
            return;
        }
        let mut glyphs = SheetGlyphs::default();
        for (start, cluster) in draft.text.grapheme_indices(true) {
            glyphs.push(if cluster.trim().is_empty() { " " } else { cluster }, start, 0);
        }
        let style = SheetStyle {
            size: theme::body().size,
            colors: &[draft.color],
            width: draft.width,
            wraps: false,
            locale: None,
            font_files: &[],
            assets: &Assets::default(),
        };
        let sheet = TextSheet::new(shaper.clone(), glyphs, draft.text.len(), &style);
        self.sheet = sheet.ok().map(|sheet| (draft, sheet));
    }

    fn origin(&self, rect: Rect, sheet: &TextSheet) -> Pos2 {
        pos2(
            rect.left() + MARGIN + self.scrolled,
            rect.center().y - sheet.height() / 2.0,
        )
        .round()
    }

    fn listen(&mut self, field: &Response, shaper: &Shaper, line: &mut TypedLine<'_>, state: &mut TextEditState) {
        if let Some(pointer) = field.interact_pointer_pos()
            && let Some((_, sheet)) = &self.sheet
        {
            let byte = sheet.map.byte_at((pointer - self.origin(field.rect, sheet)).to_pos2());
            self.typist.follow_pointer(field, byte, &sheet.map, line);
        }
        if field.has_focus() {
            line.remember(state);
        }
        for event in self.typist.events(line.ui, field, EventFilter::default()) {
            match event {
                Event::Key {
                    key: Key::Enter,
                    pressed: true,
                    ..
                } if self.typist.composing.is_empty() => {
                    field.surrender_focus();
                    return;
                }
                Event::Key {
                    key: key @ (Key::Z | Key::Y),
                    pressed: true,
                    modifiers,
                    ..
                } if modifiers.command => line.undo_or_redo(state, key == Key::Y || modifiers.shift),
                _ => {
                    self.lay_out(shaper, line, field.rect);
                    let map = self.sheet.as_ref().map(|(_, sheet)| &sheet.map);
                    self.typist.handle(&event, map, line);
                }
            }
        }
    }

    fn paint(&mut self, field: &Response, line: &TypedLine<'_>) {
        let ui = line.ui;
        let palette = Palette::of(ui);
        let outline = if field.has_focus() {
            ui.visuals().selection.stroke
        } else {
            ui.style().interact(field).bg_stroke
        };
        let fill = ui.visuals().text_edit_bg_color();
        ui.painter().rect(field.rect, RADIUS, fill, outline, StrokeKind::Inside);
        let Some((draft, sheet)) = &self.sheet else { return };
        let selected = line.selection.range();
        let composed = selected.start..selected.start + self.typist.composing.len();
        let caret = sheet.map.caret(line.selection.caret + composed.len());
        self.scrolled = if field.has_focus() {
            self.scrolled.clamp(-caret.left(), draft.width as f32 - caret.left())
        } else {
            0.0
        };
        let origin = self.origin(field.rect, sheet);
        let painter = ui.painter_at(field.rect.shrink2(vec2(MARGIN - 2.0, 1.0)));
        if field.has_focus() {
            for rect in sheet.cover(selected, origin) {
                painter.rect_filled(rect, 0, palette.selected);
            }
            for rect in sheet.cover(composed, origin) {
                painter.hline(rect.x_range(), rect.bottom() - 2.0, (1.5, palette.accent));
            }
            let caret = caret.translate(origin.to_vec2());
            painter.vline(caret.left(), caret.y_range().shrink(1.5), (1.5, palette.accent));
            announce_caret(ui, caret);
        }
        sheet.paint(&painter, &mut self.picture, origin);
    }
}
