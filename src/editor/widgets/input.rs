//! Reading what the user does.

use egui::{Context, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

/// A copy of `value` as `form` leaves it, if that differs.
pub(crate) fn edited<T: Clone + PartialEq>(value: &T, form: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    form(&mut copy);
    (copy != *value).then_some(copy)
}

/// The value that all have, if there is one.
pub(crate) fn common_value<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}

/// Whether a control has the pointer or the keyboard.
pub(crate) fn is_lit(response: &Response) -> bool {
    response.hovered() || response.has_focus()
}

/// Where a button went down in this frame.
pub(crate) fn fresh_press(ctx: &Context) -> Option<Pos2> {
    ctx.input(|input| {
        if input.pointer.any_pressed() {
            input.pointer.press_origin()
        } else {
            None
        }
    })
}

/// The pointer, if it is over `area` with nothing in between.
pub(crate) fn pointer_over(ui: &Ui, area: Rect) -> Option<Pos2> {
    if ui.rect_contains_pointer(area) {
        ui.pointer_hover_pos()
    } else {
        None
    }
}

/// Whether a key is held that makes a click add to what is selected.
pub(crate) fn adds_to_selection(ctx: &Context) -> bool {
    ctx.input(|input| input.modifiers.shift || input.modifiers.command)
}

/// Whether a key is held that makes a drag pan. Space is none while it is typed.
pub(crate) fn wants_to_pan(ctx: &Context) -> bool {
    let is_typing = ctx.memory(|memory| memory.focused()).is_some();
    ctx.input(|input| input.modifiers.alt || (input.key_down(Key::Space) && !is_typing))
}

/// How far the pointer has moved in this frame with the middle button down.
pub(crate) fn middle_drag(ctx: &Context) -> Vec2 {
    ctx.input(|input| {
        if input.pointer.button_down(PointerButton::Middle) {
            input.pointer.delta()
        } else {
            Vec2::ZERO
        }
    })
}

/// A drag, locked to the axis that it mostly follows.
pub(crate) fn along_one_axis(moved: egui::Vec2) -> egui::Vec2 {
    if moved.x.abs() > moved.y.abs() {
        vec2(moved.x, 0.0)
    } else {
        vec2(0.0, moved.y)
    }
}
