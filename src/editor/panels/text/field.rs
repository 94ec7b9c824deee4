//! The markup field: its focus, its pointer and its events.

use egui::{
    CursorIcon, Event, EventFilter, Id, Key, Pos2, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::painting::SheetPainter;
use super::sheet::{MarkupSheet, SheetDraft};
use super::suggestions::SuggestionList;
use super::toolbar;
use super::typing::TypedMarkup;
use crate::editor::state::actions::writing;
use crate::editor::state::{PanelRequest, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, BakedPicture, Typist, icons};
use crate::project::edits::links;

const MARGIN: Vec2 = vec2(10.0, 5.0);

#[derive(Default)]
pub(crate) struct TextPanel {
    sheet: Option<MarkupSheet>,
    picture: BakedPicture,
    typist: Typist,
    suggestions: SuggestionList,
    /// The caret as it was last scrolled into sight.
    followed_caret: usize,
}

/// By this the shell knows that the field has the keyboard.
pub(crate) fn markup_field_id() -> Id {
    Id::new("markup field")
}

impl TextPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.scene().is_none() {
            widgets::empty_state(ui, icons::TEXT_T, "Add a scene in the Project panel.", |_| {});
            return;
        }
        if let Some(advice) = why_no_text(studio) {
            studio.workspace.take_request(PanelRequest::FocusText);
            widgets::empty_state(ui, icons::TEXT_T, &advice, |_| {});
            return;
        }
        toolbar::show(ui, studio);
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 0, Palette::of(ui).sunken);
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show(ui, |ui| self.field(ui, room, studio));
    }

    fn field(&mut self, ui: &mut Ui, room: Rect, studio: &mut Studio) {
        let origin = (ui.cursor().min + MARGIN).round();
        let width = (room.width() - 2.0 * MARGIN.x).max(40.0) as u32;
        let response = ui
            .interact(room, markup_field_id(), Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::Text);
        if response.has_focus() && self.typist.composing.is_empty() {
            self.follow_outside_change(studio);
        }
        self.lay_out(ui, studio, width);
        if studio.workspace.take_request(PanelRequest::FocusText) {
            response.request_focus();
        }
        self.follow_pointer(&response, origin, studio);
        self.listen(ui, &response, studio, width);
        self.lay_out(ui, studio, width);
        response
            .widget_info(|| WidgetInfo::text_edit(true, writing::shown_text(studio), writing::shown_text(studio), ""));
        let response = widgets::named(response, "Scene text");

        let Some(sheet) = &self.sheet else { return };
        ui.set_min_height(sheet.text.height() + 2.0 * MARGIN.y);
        let painter = SheetPainter {
            ui,
            field: &response,
            sheet,
            origin,
        };
        let caret = painter.paint(&mut self.picture, &self.typist.composing, studio);
        if self.followed_caret != studio.selection.caret() || response.gained_focus() {
            self.followed_caret = studio.selection.caret();
            ui.scroll_to_rect(caret.expand(MARGIN.y), None);
        }
        self.suggestions.show(&response, caret, studio);
    }

    /// After an undo, the caret goes to where the text changed.
    fn follow_outside_change(&self, studio: &mut Studio) {
        let Some(sheet) = &self.sheet else { return };
        let text = writing::shown_text(studio);
        if sheet.draft.text != text && studio.selection.caret() == self.followed_caret {
            let caret = writing::end_of_change(&sheet.draft.text, text);
            studio.selection.place_caret(caret);
        }
    }

    fn lay_out(&mut self, ui: &Ui, studio: &Studio, width: u32) {
        let project = studio.document.project();
        let mut text = writing::shown_text(studio).to_owned();
        text.insert_str(writing::selected_range(studio).start, &self.typist.composing);
        let locale = studio.selection.locale().or(project.locale.as_deref());
        let draft = SheetDraft {
            text,
            has_tags: writing::reads_tags(studio),
            dialect: project.dialect,
            width,
            dark: ui.visuals().dark_mode,
            locale: locale.map(str::to_owned),
            fonts: studio.fonts.clone(),
            assets: project.assets.clone(),
            font_files: project.fonts.iter().map(|font| project.resolve(font)).collect(),
        };
        if self.sheet.as_ref().is_none_or(|sheet| sheet.draft != draft) {
            self.sheet = MarkupSheet::new(draft, Palette::of(ui)).ok();
        }
    }

    fn follow_pointer(&mut self, response: &Response, origin: Pos2, studio: &mut Studio) {
        let Some(sheet) = &self.sheet else { return };
        let Some(pointer) = response.interact_pointer_pos() else {
            return;
        };
        let map = &sheet.text.map;
        let byte = map.byte_at((pointer - origin).to_pos2());
        self.typist
            .follow_pointer(response, byte, map, &mut TypedMarkup(studio));
        self.suggestions.close();
    }

    fn listen(&mut self, ui: &Ui, response: &Response, studio: &mut Studio, width: u32) {
        let has_selection = !writing::selected_range(studio).is_empty();
        let mut events = writing::menu_events(studio, has_selection);
        let is_suggesting = response.has_focus() && self.suggestions.is_showing(studio);
        let filter = EventFilter {
            tab: is_suggesting,
            escape: is_suggesting,
            ..EventFilter::default()
        };
        events.extend(self.typist.events(ui, response, filter));
        for event in &events {
            if self.suggestions.steer(event, studio) {
                continue;
            }
            // A key moves through the text as the events before it have left it.
            if Typist::needs_layout(event) {
                self.lay_out(ui, studio, width);
            }
            self.type_event(event, studio);
        }
    }

    fn type_event(&mut self, event: &Event, studio: &mut Studio) {
        let Some(sheet) = &self.sheet else { return };
        let length = writing::shown_text(studio).len();
        let caret = studio.selection.caret();
        self.typist
            .handle(event, Some(&sheet.text.map), &mut TypedMarkup(studio));
        if writing::shown_text(studio).len() == length && studio.selection.caret() == caret {
            return;
        }
        match event {
            Event::Text(_)
            | Event::Key {
                key: Key::Backspace, ..
            } => self.suggestions.open(),
            _ => self.suggestions.close(),
        }
    }
}

/// What to say in place of the field, where the selection has no text to write in.
fn why_no_text(studio: &Studio) -> Option<String> {
    let Some(index) = studio.edited_item() else {
        let has_own_text = studio.scene()?.has_own_text();
        return (!has_own_text).then(|| "This scene has no text. Add one from the Add menu.".to_owned());
    };
    let item = studio.item(index).filter(|item| item.text.is_none())?;
    let label = links::label(item, index);
    if item.captions.is_some() {
        return Some(format!("The words of \"{label}\" are in the Captions panel."));
    }
    Some(format!("\"{label}\" has no text. Select a text to write in it."))
}
