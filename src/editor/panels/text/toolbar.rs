//! The Text panel's toolbar: the language on show, and tags for the selected words or the rows of a table.

use egui::Ui;

use super::table_tools;
use crate::editor::state::Studio;
use crate::editor::state::actions::{formatting, library};
use crate::editor::widgets::{self, menus};
use crate::project::{Scene, edits, same_name};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    widgets::toolbar(ui, |ui| {
        language_menu(ui, studio);
        widgets::divider(ui);
        if studio.table.is_some() {
            table_tools::show(ui, studio);
        } else if let Some(tool) = widgets::text_tools(ui, &studio.project(), studio.selection.locale().is_some()) {
            formatting::use_tool(studio, tool);
        }
        edited_item_name(ui, studio);
    });
}

fn edited_item_name(ui: &mut Ui, studio: &Studio) {
    let Some(index) = studio.edited_item() else { return };
    let Some(item) = studio.item(index) else { return };
    let name: String = edits::links::label(item, index).chars().take(24).collect();
    widgets::divider(ui);
    ui.add(egui::Label::new(egui::RichText::new(format!("Editing \"{name}\"")).weak()).extend());
}

fn language_menu(ui: &mut Ui, studio: &mut Studio) {
    let project = studio.project();
    let current = studio.selection.locale().map(str::to_owned);
    let title = |code: Option<&str>| match code.or(project.locale.as_deref()) {
        Some(code) => language_title(code),
        None => "Original text".to_owned(),
    };
    let menu = widgets::dropdown(ui, "Language on show", &title(current.as_deref()), |ui| {
        let translations = other_languages(studio).into_iter().map(Some);
        for code in [None].into_iter().chain(translations) {
            if ui.selectable_label(code == current, title(code.as_deref())).clicked() {
                studio.selection.select_locale(code);
            }
        }
        widgets::menu_heading(ui, "Add a translation");
        if let Some(language) = menus::new_language(ui, &project) {
            library::add_language(studio, language.code());
        }
    });
    menu.on_hover_text("The language that is shown and edited");
}

fn language_title(code: &str) -> String {
    match menus::language_name(code) {
        Some(name) => format!("{name} ({code})"),
        None => code.to_owned(),
    }
}

/// The project's languages and the open table's. The project's own is one only if a scene has a translation into it.
fn other_languages(studio: &Studio) -> Vec<String> {
    let project = studio.document.project();
    let is_own = |code: &String| project.locale.as_ref() == Some(code);
    let is_translated = |code: &String| {
        project
            .scenes
            .iter()
            .flat_map(Scene::translated_codes)
            .any(|known| same_name(known, code))
    };
    let mut codes = edits::languages(project);
    codes.retain(|code| !is_own(code) || is_translated(code));
    if let Some(table) = &studio.table {
        for code in table.locales() {
            if !is_own(code) && !codes.contains(code) {
                codes.push(code.clone());
            }
        }
    }
    codes
}
