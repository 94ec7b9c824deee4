//! The top of an item's form.

use egui::Ui;

use crate::editor::state::actions::{keeping, library};
use crate::editor::state::{PanelRequest, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, fields, form, icons, item_icon, title_case};
use crate::project::edits::ProjectItem;

/// What kind of item this is, its name, and the buttons that copy and delete it.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem) {
    let in_blueprint = matches!(
        item,
        ProjectItem::Blueprint(_) | ProjectItem::Animation(..) | ProjectItem::Node(..)
    );
    if in_blueprint
        && let Some(open) = studio.open_blueprint()
        && !open.editable
    {
        preset_heading(ui, studio, item, &open.name);
        return;
    }
    let title = title_case(item.noun());
    form::heading(ui, item_icon(item), Palette::of(ui).accent, &title, |ui| {
        if !matches!(item, ProjectItem::Node(..)) {
            buttons(ui, studio, item);
        }
    });
    if matches!(item, ProjectItem::Font(_)) {
        return;
    }
    let label = if matches!(item, ProjectItem::Locale(_)) {
        "Code"
    } else {
        "Name"
    };
    form::row(ui, label, |ui| {
        if studio.workspace.is_requested(PanelRequest::FocusName) {
            fields::focus_next_text(ui, "Name", &item.name(studio.document.project()));
        }
        name_field(ui, studio, item, "Name");
    });
}

fn preset_heading(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem, preset: &str) {
    let noun = if matches!(item, ProjectItem::Blueprint(_)) {
        "preset"
    } else {
        item.noun()
    };
    form::heading(ui, item_icon(item), Palette::of(ui).accent, &title_case(noun), |_| {});
    let name = match item {
        ProjectItem::Blueprint(name) => widgets::effect_label(name),
        _ => item.name(studio.document.project()),
    };
    form::fact(ui, "Name", &name);
    widgets::hint(
        ui,
        "Presets are built in. A copy in the project can be changed, and takes the preset's place.",
    );
    if widgets::primary_button(ui, "Copy to project").clicked() {
        library::copy_preset(studio, preset);
    }
    ui.add_space(4.0);
}

fn buttons(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem) {
    let noun = item.noun();
    if widgets::icon_button(ui, icons::TRASH, &format!("Delete this {noun}")).clicked() {
        library::delete(studio, item);
    }
    let can_copy = !matches!(item, ProjectItem::Font(_) | ProjectItem::Locale(_));
    if can_copy && widgets::icon_button(ui, icons::COPY_SIMPLE, &format!("Duplicate this {noun}")).clicked() {
        library::duplicate(studio, item);
    }
    let keep = format!("Keep this {noun} in the gallery");
    if keeping::can_keep(studio, item) && widgets::icon_button(ui, icons::BOOKMARK_SIMPLE, &keep).clicked() {
        keeping::keep_item(studio, item);
    }
}

/// The name of an item in a list of cards. `name` is the field's accessibility label.
pub(super) fn name_row(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem, name: &str) {
    form::row(ui, "Name", |ui| name_field(ui, studio, item, name));
}

fn name_field(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem, name: &str) {
    let current = item.name(studio.document.project());
    if let Some(typed) = fields::committed_text(ui, name, &current, "") {
        library::rename(studio, item, &typed);
    }
}
