//! Rows of a label and a control, in aligned columns.

use egui::{Label, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::regular as icons;

use super::buttons::icon_button;
use super::fields;
use super::glossary;
use super::input::{edited, is_lit};
use super::layout::{allocate_line, from_left, from_right};
use super::number_field::NumberField;
use super::painting::{paint_icon, paint_text};
use super::theme::{self, Palette, ROW};

/// An icon button at the right of a row.
pub(crate) struct RowButton<'a> {
    pub icon: &'a str,
    pub name: &'a str,
}

impl<'a> RowButton<'a> {
    /// Goes back to what is inherited.
    pub fn reset(name: &'a str) -> Self {
        Self {
            icon: icons::ARROW_COUNTER_CLOCKWISE,
            name,
        }
    }
}

/// A label, a control and perhaps a button. Returns whether the button was clicked.
pub(crate) fn row_with<R>(
    ui: &mut Ui,
    label: &str,
    button: Option<RowButton<'_>>,
    control: impl FnOnce(&mut Ui) -> R,
) -> bool {
    let rect = allocate_line(ui, ROW);
    let control_left = rect.left() + (rect.width() * 0.36).clamp(60.0, 132.0).round();
    let button_left = (rect.right() - ROW).max(control_left);
    let label_rect = rect.with_max_x(control_left - 4.0);
    let control_rect = rect
        .with_min_x(control_left)
        .with_max_x((button_left - 2.0).max(control_left));
    let button_rect = rect.with_min_x(button_left).with_max_x(button_left + ROW);

    let color = Palette::of(ui).text_if(button.is_some());
    paint_text(ui.painter(), label_rect, label, theme::body(), color);
    glossary::explain(ui, label_rect, label);
    from_left(ui, control_rect, control);
    from_left(ui, button_rect, |ui| {
        button.is_some_and(|button| icon_button(ui, button.icon, button.name).clicked())
    })
}

pub(crate) fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) {
    row_with(ui, label, None, control);
}

/// A row whose value is the user's to set.
pub(crate) fn value<T, R>(ui: &mut Ui, label: &str, value: &mut T, control: impl FnOnce(&mut Ui, &str, &mut T) -> R) {
    row(ui, label, |ui| control(ui, label, value));
}

/// A row that shows `inherited` until it is changed, and then has a reset.
pub(crate) fn optional<T: Clone + PartialEq, R>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    inherited: T,
    control: impl FnOnce(&mut Ui, &str, &mut T) -> R,
) {
    let before = value.clone().unwrap_or(inherited);
    let mut after = before.clone();
    let reset_name = format!("Reset {}", label.to_lowercase());
    let button = value.is_some().then(|| RowButton::reset(&reset_name));
    let was_reset = row_with(ui, label, button, |ui| control(ui, label, &mut after));
    if was_reset {
        *value = None;
    } else if after != before {
        *value = Some(after);
    }
}

pub(crate) fn number(ui: &mut Ui, label: &str, value: &mut f64, field: &NumberField) {
    row(ui, label, |ui| field.show(ui, label, value));
}

/// The number that the user has just given in place of `value`.
pub(crate) fn changed_number(ui: &mut Ui, label: &str, value: f64, field: &NumberField) -> Option<f64> {
    edited(&value, |value| number(ui, label, value, field))
}

pub(crate) fn optional_number(ui: &mut Ui, label: &str, value: &mut Option<f64>, inherited: f64, field: &NumberField) {
    optional(ui, label, value, inherited, |ui, name, value| {
        field.show(ui, name, value)
    });
}

pub(crate) fn switch(ui: &mut Ui, label: &str, on: &mut bool, tooltip: &str) {
    row(ui, label, |ui| fields::switch(ui, label, on).on_hover_text(tooltip));
}

/// A switch for whether there is a value at all. Switching it on gives `fresh`.
pub(crate) fn switched<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, fresh: T) {
    let mut on = value.is_some();
    row(ui, label, |ui| fields::switch(ui, label, &mut on));
    if on != value.is_some() {
        *value = on.then_some(fresh);
    }
}

/// A row that only tells.
pub(crate) fn fact(ui: &mut Ui, label: &str, text: &str) {
    row(ui, label, |ui| ui.add(Label::new(text).truncate()));
}

/// A titled group of rows that starts open.
pub(crate) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    folding(ui, title, Fold::Open, contents);
}

/// A titled group of rows that starts folded away.
pub(crate) fn folded_section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    folding(ui, title, Fold::Closed, contents);
}

#[derive(Clone, Copy, PartialEq)]
enum Fold {
    Open,
    Closed,
}

/// Whether a section is open is remembered by its title.
fn section_id(title: &str) -> egui::Id {
    egui::Id::new(("section", title))
}

pub(crate) fn unfold_section(ui: &Ui, title: &str) {
    ui.data_mut(|data| data.insert_persisted(section_id(title), true));
}

fn folding(ui: &mut Ui, title: &str, at_first: Fold, contents: impl FnOnce(&mut Ui)) {
    let id = section_id(title);
    let palette = Palette::of(ui);
    let mut open = ui
        .data_mut(|data| data.get_persisted(id))
        .unwrap_or(at_first == Fold::Open);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW + 4.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::CollapsingHeader, true, format!("{title} section")));
    if let Some(meaning) = glossary::meaning(title) {
        response.clone().on_hover_text(meaning);
    }
    if response.clicked() {
        open = !open;
        ui.data_mut(|data| data.insert_persisted(id, open));
    }
    ui.painter()
        .hline(rect.x_range().expand(8.0), rect.top() + 0.5, (1.0, palette.line));
    let line = Rect::from_min_max(pos2(rect.left() + 15.0, rect.top() + 4.0), rect.max);
    let caret = if open { icons::CARET_DOWN } else { icons::CARET_RIGHT };
    let color = if is_lit(&response) {
        palette.accent
    } else {
        palette.weak
    };
    let center = pos2(rect.left() + 5.0, line.center().y);
    ui.painter().text(
        center,
        egui::Align2::CENTER_CENTER,
        caret,
        theme::icon_font(10.0),
        color,
    );
    paint_text(ui.painter(), line, title, theme::bold(11.5), palette.text);
    if open {
        ui.push_id(title, contents);
        ui.add_space(3.0);
    }
}

/// The head of an item in a list of forms. `buttons` are laid out from the right.
pub(crate) fn heading(ui: &mut Ui, icon: &str, tint: egui::Color32, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let rect = allocate_line(ui, ROW);
    let taken = from_right(ui, rect, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        buttons(ui);
        ui.min_rect().width()
    });
    paint_icon(ui.painter(), rect.left_center() + vec2(7.0, 0.0), icon, tint);
    let room = rect.with_min_x(rect.left() + 20.0).with_max_x(rect.right() - taken);
    paint_text(ui.painter(), room, title, theme::bold(12.5), Palette::of(ui).text);
    glossary::explain(ui, room, title);
}

/// A bordered box around one item's rows. Returns where it is.
pub(crate) fn card(ui: &mut Ui, salt: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) -> Rect {
    let palette = Palette::of(ui);
    let frame = egui::Frame::new()
        .fill(palette.sunken)
        .stroke((1.0, palette.line))
        .corner_radius(6);
    let margin = egui::Margin {
        left: 7,
        right: 2,
        top: 3,
        bottom: 4,
    };
    let shown = ui.push_id(salt, |ui| frame.inner_margin(margin).show(ui, contents));
    shown.response.rect
}
