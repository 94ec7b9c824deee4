//! The Project panel's sections and their rows.

use egui::{Color32, Popup, Rect, Ui, vec2};

use super::items;
use crate::editor::state::actions::{keeping, library, navigate};
use crate::editor::state::wording::file_name;
use crate::editor::state::{FilePurpose, PanelId, PanelRequest, Studio, Subject, UiCommand};
use crate::editor::widgets::menus::{self, NewBlueprint};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, ListRow, effect_label, icons, item_icon};
use crate::project::edits::effects;
use crate::project::edits::{self, ProjectItem};
use crate::project::{Blueprint, Entry, Project, presets};
use crate::runtime::counted;

pub(crate) fn show(ui: &mut Ui, studio: &mut Studio) {
    take_commands(studio);
    let project = studio.project();
    widgets::scrolled(ui, "outline", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        settings_row(ui, studio);
        scenes(ui, studio, &project);
        blueprints(ui, studio, &project);
        entries(ui, studio, &project);
        styles(ui, studio, &project);
        assets(ui, studio, &project);
        sounds(ui, studio, &project);
        languages(ui, studio, &project);
    });
}

fn take_commands(studio: &mut Studio) {
    let Some(item) = studio.selection.item() else { return };
    // Cut has nowhere to put an item, so it must not delete one.
    let is_cut = studio.commands.take(UiCommand::Copy);
    if studio.commands.take(UiCommand::Delete) && !is_cut {
        library::delete(studio, &item);
    }
    if studio.commands.take(UiCommand::Duplicate) {
        library::duplicate(studio, &item);
    }
}

fn settings_row(ui: &mut Ui, studio: &mut Studio) {
    let selected = *studio.selection.subject() == Subject::Project;
    let row = ListRow::new(icons::GEAR_SIX, "Project settings").selected(selected);
    if row.show(ui).clicked() {
        studio.selection.set_subject(Subject::Project);
        studio.selection.clear_nodes();
    }
}

fn scenes(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    if group_with_button(ui, "Scenes", "New scene") {
        library::add_scene(studio);
    }
    for (index, scene) in project.scenes.iter().enumerate() {
        let tint = (index == studio.selection.scene()).then_some(Palette::of(ui).accent);
        let note = match scene.translations.len() {
            0 => String::new(),
            translations => counted(translations + 1, "language"),
        };
        item_row(ui, studio, ProjectItem::Scene(index), ItemLook { tint, note: &note });
        if index == studio.selection.scene() && !scene.items.is_empty() {
            items::show(ui, studio, scene);
        }
    }
}

fn blueprints(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    group_with_menu(ui, "Blueprints", "New blueprint", |ui| match menus::new_blueprint(ui) {
        Some(NewBlueprint::Start(stage)) => library::add_blueprint(studio, stage),
        Some(NewBlueprint::LinkFile) => studio.dialogs.ask_for_file(FilePurpose::LinkBlueprint),
        None => {}
    });
    for (name, slot) in project.blueprints.iter() {
        let note = if presets::find(name).is_some() {
            "hides the preset"
        } else if slot.file.is_some() {
            "linked file"
        } else {
            ""
        };
        blueprint_rows(ui, studio, name, &slot.blueprint, note);
    }
    if let Some(open) = studio.open_blueprint()
        && !open.editable
    {
        blueprint_rows(ui, studio, &open.name, &open.blueprint, "preset");
    }
}

/// A blueprint, and while it is open its animations.
fn blueprint_rows(ui: &mut Ui, studio: &mut Studio, name: &str, blueprint: &Blueprint, note: &str) {
    let palette = Palette::of(ui);
    let tint = Some(palette.stage(effects::stage_of(blueprint)));
    item_row(
        ui,
        studio,
        ProjectItem::Blueprint(name.to_owned()),
        ItemLook { tint, note },
    );
    if studio.selection.blueprint() != Some(name) {
        return;
    }
    for (index, animation) in blueprint.animations.iter().enumerate() {
        let look = ItemLook {
            tint: (studio.selection.animation() == Some(index)).then_some(palette.accent),
            note: &format!("{:.2} s", animation.length()),
        };
        item_row(ui, studio, ProjectItem::Animation(name.to_owned(), index), look);
    }
}

fn entries(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    group_with_menu(ui, "Entries", "New entry", |ui| {
        if let Some(blueprint) = menus::blueprint_menu(ui, project) {
            let entry = Entry {
                blueprint,
                ..Entry::default()
            };
            library::add_entry(studio, entry);
        }
    });
    for (name, entry) in project.entries.iter() {
        item_row(
            ui,
            studio,
            ProjectItem::Entry(name.clone()),
            ItemLook::noted(&effect_label(&entry.blueprint)),
        );
    }
}

fn styles(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    if group_with_button(ui, "Styles", "New style") {
        library::add_style(studio);
    }
    for name in project.styles.keys() {
        item_row(ui, studio, ProjectItem::Style(name.clone()), ItemLook::default());
    }
}

fn assets(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    group_with_menu(ui, "Fonts and images", "Add a file", |ui| {
        if ui.button("Add a font…").clicked() {
            studio.dialogs.ask_for_file(FilePurpose::Font(None));
        }
        if ui.button("Add an image…").clicked() {
            studio.dialogs.ask_for_file(FilePurpose::Image(None));
        }
    });
    for index in 0..project.fonts.len() {
        item_row(ui, studio, ProjectItem::Font(index), ItemLook::default());
    }
    for name in project.images.keys() {
        item_row(ui, studio, ProjectItem::Image(name.clone()), ItemLook::default());
    }
}

/// Those of typing and of `<sound>` tags. They are added where they are used.
fn sounds(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    if !project.sounds.is_empty() {
        group_title(ui, "Sounds");
    }
    for name in project.sounds.keys() {
        item_row(ui, studio, ProjectItem::Sound(name.clone()), ItemLook::default());
    }
}

fn languages(ui: &mut Ui, studio: &mut Studio, project: &Project) {
    group_with_menu(ui, "Languages", "New language", |ui| {
        if let Some(language) = menus::new_language(ui, project) {
            library::add_language(studio, language.code());
        }
    });
    for code in edits::languages(project) {
        let name = menus::language_name(&code).unwrap_or_default();
        item_row(ui, studio, ProjectItem::Locale(code), ItemLook::noted(name));
    }
}

/// Returns whether the button was clicked.
fn group_with_button(ui: &mut Ui, title: &str, button: &str) -> bool {
    let rect = group_title(ui, title);
    widgets::from_right(ui, rect, |ui| widgets::icon_button(ui, icons::PLUS, button).clicked())
}

fn group_with_menu(ui: &mut Ui, title: &str, button: &str, menu: impl FnOnce(&mut Ui)) {
    let rect = group_title(ui, title);
    widgets::from_right(ui, rect, |ui| widgets::icon_menu(ui, icons::PLUS, button, menu));
}

fn group_title(ui: &mut Ui, title: &str) -> Rect {
    ui.add_space(3.0);
    let rect = widgets::allocate_line(ui, ROW);
    let room = rect.shrink2(vec2(5.0, 0.0));
    let color = Palette::of(ui).weak;
    widgets::paint_text(ui.painter(), room, &title.to_uppercase(), theme::bold(10.0), color);
    widgets::glossary::explain(ui, room, title);
    rect
}

/// What is particular to an item's row.
#[derive(Default)]
struct ItemLook<'a> {
    tint: Option<Color32>,
    note: &'a str,
}

impl<'a> ItemLook<'a> {
    fn noted(note: &'a str) -> Self {
        Self { tint: None, note }
    }
}

fn item_row(ui: &mut Ui, studio: &mut Studio, item: ProjectItem, look: ItemLook<'_>) {
    let project = studio.document.project();
    let name = item.name(project);
    let label = match item {
        ProjectItem::Font(_) => file_name(&project.resolve(&name)),
        ProjectItem::Blueprint(_) | ProjectItem::Entry(_) => effect_label(&name),
        _ => name,
    };
    let mut row = ListRow::new(item_icon(&item), &label)
        .tint(look.tint)
        .note(look.note)
        .selected(studio.selection.item().as_ref() == Some(&item));
    if matches!(item, ProjectItem::Animation(..)) {
        row = row.indented();
    }
    let response = row.show(ui);
    if response.clicked() || response.secondary_clicked() {
        navigate::select(studio, &item);
    }
    if response.double_clicked() && !matches!(item, ProjectItem::Font(_)) {
        start_renaming(studio);
    }
    Popup::context_menu(&response)
        .style(widgets::menu_style)
        .show(|ui| item_menu(ui, studio, &item));
}

fn item_menu(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem) {
    if matches!(item, ProjectItem::Blueprint(_)) && ui.button("Open its graph").clicked() {
        navigate::show_panel(studio, PanelId::Graph);
    }
    if !matches!(item, ProjectItem::Font(_)) && ui.button("Rename").clicked() {
        start_renaming(studio);
    }
    if ui.button("Duplicate").clicked() {
        library::duplicate(studio, item);
    }
    if keeping::can_keep(studio, item) && ui.button("Keep in the gallery").clicked() {
        keeping::keep_item(studio, item);
    }
    if matches!(item, ProjectItem::Scene(_) | ProjectItem::Animation(..)) {
        for (direction, label) in widgets::NUDGES {
            if ui.button(label).clicked() {
                library::reorder(studio, item, direction);
            }
        }
    }
    ui.separator();
    if ui.button("Delete").clicked() {
        library::delete(studio, item);
    }
}

fn start_renaming(studio: &mut Studio) {
    studio.workspace.request(PanelRequest::FocusName);
    studio.workspace.raise(PanelId::Details);
}
