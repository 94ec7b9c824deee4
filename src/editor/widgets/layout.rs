//! Ways to arrange a panel.

use egui::{Align, Frame, Layout, Margin, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::theme::{self, Palette, ROW};

/// A row of controls along the top of a panel. It wraps where the panel is narrow.
pub(crate) fn toolbar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = Frame::new().inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(contents).inner
    });
    ui.add_space(-ui.spacing().item_spacing.y);
    shown.inner
}

/// A thin upright line between a toolbar's groups.
pub(crate) fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, ROW), egui::Sense::hover());
    ui.painter().vline(
        rect.center().x,
        rect.y_range().shrink(4.0),
        (1.0, Palette::of(ui).hovered),
    );
}

/// A panel's scrolling body.
pub(crate) fn scrolled<R>(ui: &mut Ui, salt: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::ScrollArea::vertical().id_salt(salt).auto_shrink(false);
    area.content_margin(Margin::symmetric(8, 6)).show(ui, contents).inner
}

/// Lays `contents` out inside `rect`, clipped to it, and takes no room in `ui`.
pub(crate) fn within<R>(ui: &mut Ui, rect: Rect, layout: Layout, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    child.shrink_clip_rect(rect.expand(1.0));
    contents(&mut child)
}

/// Lays `contents` out in a row from the left of `rect`, as [`within`] does.
pub(crate) fn from_left<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    within(ui, rect, Layout::left_to_right(Align::Center), contents)
}

/// Lays `contents` out in a row from the right of `rect`, as [`within`] does.
pub(crate) fn from_right<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    within(ui, rect, Layout::right_to_left(Align::Center), contents)
}

/// Takes the whole width for a line that the caller paints.
pub(crate) fn allocate_line(ui: &mut Ui, height: f32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    rect
}

/// Fills an empty panel with what to do next, and `actions` below that.
pub(crate) fn empty_state(ui: &mut Ui, icon: &str, advice: &str, actions: impl FnOnce(&mut Ui)) {
    let rect = ui.available_rect_before_wrap();
    let weak = Palette::of(ui).weak;
    let room = rect.shrink2(vec2(12.0, 0.0));
    within(ui, room, Layout::top_down(Align::Center), |ui| {
        ui.add_space((rect.height() / 2.0 - 52.0).max(4.0));
        if rect.height() > 110.0 {
            ui.label(RichText::new(icon).font(theme::icon_font(26.0)).color(weak));
        }
        ui.label(RichText::new(advice).color(weak));
        ui.add_space(4.0);
        actions(ui);
    });
}

/// Says what to do next, on top of a work surface that is empty.
pub(crate) fn empty_state_over(ui: &mut Ui, rect: Rect, icon: &str, advice: &str) {
    within(ui, rect, *ui.layout(), |ui| empty_state(ui, icon, advice, |_| {}));
}

/// A quiet line of explanation.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// The small capitals above a group of things on a page.
pub(crate) fn group_title(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    let title = RichText::new(text.to_uppercase()).font(theme::bold(10.5));
    ui.label(title.color(Palette::of(ui).weak));
    ui.add_space(4.0);
}
