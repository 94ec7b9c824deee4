//! Buttons, switches and list rows.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Align2, Button, Color32, Popup, PopupCloseBehavior, Rect, Response, RichText, Sense, StrokeKind, TextStyle, Ui,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use super::labels::named;
use super::painting::{icon, paint_icon};
use super::theme::{self, Palette, RADIUS, ROW};

/// A square button with only an icon. `name` is its tooltip.
pub(crate) fn icon_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    icon_toggle(ui, symbol, name, false)
}

/// An icon button that is lit while `on`.
pub(crate) fn icon_toggle(ui: &mut Ui, symbol: &str, name: &str, on: bool) -> Response {
    silent_icon_toggle(ui, symbol, name, on).on_hover_text(name)
}

/// An icon button that switches `on` over.
pub(crate) fn flip_toggle(ui: &mut Ui, symbol: &str, name: &str, on: &mut bool) {
    if icon_toggle(ui, symbol, name, *on).clicked() {
        *on = !*on;
    }
}

/// An icon button whose tooltip is the caller's to give.
pub(super) fn silent_icon_toggle(ui: &mut Ui, symbol: &str, name: &str, on: bool) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ROW, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), on, name));
    paint_back(ui, &response, rect, on);
    let color = palette.text_if(on || response.hovered());
    paint_icon(ui.painter(), rect.center(), symbol, color);
    response
}

/// What lies behind a flat control: its highlight and its focus ring.
pub(super) fn paint_back(ui: &Ui, response: &Response, rect: Rect, selected: bool) {
    let palette = Palette::of(ui);
    if selected || response.hovered() {
        ui.painter()
            .rect_filled(rect, RADIUS, if selected { palette.selected } else { palette.raised });
    }
    if response.has_focus() {
        ui.painter()
            .rect_stroke(rect, RADIUS, (1.0, palette.accent), StrokeKind::Inside);
    }
}

/// A button with an icon and a label.
pub(crate) fn button(ui: &mut Ui, symbol: &str, label: &str) -> Response {
    named(ui.add(Button::new((icon(symbol), label))), label)
}

/// The one button of a view that is in the accent colour.
pub(crate) fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).color(Color32::WHITE)).fill(Palette::of(ui).accent))
}

/// The sign at the right of a button that opens a list.
pub(crate) fn caret() -> RichText {
    icon(icons::CARET_DOWN).size(10.0).weak()
}

/// The title of a group of menu items.
pub(crate) fn menu_heading(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(format!("  {}", title.to_uppercase()))
            .font(theme::bold(10.0))
            .weak(),
    );
    ui.add_space(2.0);
}

/// A button that opens a menu.
pub(crate) fn dropdown(ui: &mut Ui, name: &str, shown: &str, contents: impl FnOnce(&mut Ui)) -> Response {
    let button = Button::new(shown).right_text(caret());
    let menu = MenuButton::from_button(button).config(MenuConfig::new().style(menu_style));
    let (response, _) = menu.ui(ui, |ui| long_menu(ui, contents));
    named(response, name)
}

/// An icon button that opens a menu.
pub(crate) fn icon_menu(ui: &mut Ui, symbol: &str, name: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(&icon_button(ui, symbol, name))
        .style(menu_style)
        .show(|ui| long_menu(ui, contents));
}

/// A menu under `button` that stays open while its controls are used.
pub(crate) fn popover(button: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(contents);
}

pub(crate) fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = vec2(8.0, 2.0);
    style.spacing.item_spacing.y = 1.0;
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
}

fn long_menu(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.content_rect().height() * 0.6;
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, contents);
}

/// Options side by side, of which one is lit. Returns the one that was clicked.
pub(crate) fn segmented<T: Copy + PartialEq>(ui: &mut Ui, current: Option<T>, options: &[(T, &str)]) -> Option<T> {
    let palette = Palette::of(ui);
    let font = TextStyle::Button.resolve(ui.style());
    let width_of = |label: &str| {
        ui.painter()
            .layout_no_wrap(label.to_owned(), font.clone(), palette.text)
            .size()
            .x
    };
    let mut widths: Vec<f32> = options.iter().map(|(_, label)| width_of(label).ceil()).collect();
    let spare = ui.max_rect().width() - widths.iter().sum::<f32>();
    let padding = (spare / options.len() as f32).floor().clamp(6.0, 18.0);
    for width in &mut widths {
        *width += padding;
    }
    let (rect, whole) = ui.allocate_exact_size(vec2(widths.iter().sum(), ROW), Sense::hover());
    ui.painter().rect_filled(rect, RADIUS + 1, palette.raised);
    let mut left = rect.left();
    let mut clicked = None;
    for (&(option, label), width) in options.iter().zip(widths) {
        let part = Rect::from_x_y_ranges(left..=left + width, rect.y_range());
        let response = ui.interact(part, whole.id.with(label), Sense::click());
        let on = current == Some(option);
        response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, ui.is_enabled(), on, label));
        paint_back(ui, &response, part.shrink(1.0), on);
        let color = palette.text_if(on || response.hovered());
        ui.painter()
            .text(part.center(), Align2::CENTER_CENTER, label, font.clone(), color);
        if response.clicked() {
            clicked = Some(option);
        }
        left += width;
    }
    clicked
}
