//! Fields for one line of text.

use egui::{Key, Response, TextEdit, Ui, vec2};

use super::labels::named;
use super::line_field::line_field;
use super::mixed;
use super::text_sheet::has_right_to_left;
use super::theme::ROW;

/// A line of text that changes with each key.
pub(crate) fn text(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let id = ui.next_auto_id().with(name);
    let size = vec2(ui.available_width().max(20.0), ROW);
    if has_right_to_left(text) {
        let (_, rect) = ui.allocate_space(size);
        return named(line_field(ui, id, rect, text), name);
    }
    let field = TextEdit::singleline(text).id(id).hint_text(hint.to_owned());
    let field = field.margin(vec2(6.0, 3.0)).vertical_align(egui::Align::Center);
    named(ui.add_sized(size, field), name)
}

/// A line of text that is returned, if it differs, on Enter or on leaving it. Escape drops it.
pub(crate) fn committed_text(ui: &mut Ui, name: &str, current: &str, hint: &str) -> Option<String> {
    let (current, hint) = if mixed::is_mixed(ui) {
        ("", mixed::MIXED)
    } else {
        (current, hint)
    };
    let id = ui.next_auto_id().with((name, current));
    let mut draft = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| current.to_owned());
    let response = text(ui, name, &mut draft, hint);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    let dropped = ui.input(|input| input.key_pressed(Key::Escape));
    if !response.lost_focus() || dropped || draft.trim() == current {
        return None;
    }
    mixed::note_given(ui);
    Some(draft.trim().to_owned())
}
