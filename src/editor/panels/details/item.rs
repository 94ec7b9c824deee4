//! The form of one of a scene's items, and of several at once.

use egui::Ui;

use super::item_links::FormSubject;
use super::style::{self, StyleScope};
use super::{captions, effect, item_place, item_time, letters, localising, media, scene};
use crate::editor::state::actions::item_commands::{self, ALIGNING, DISTRIBUTING, ORDERING};
use crate::editor::state::actions::{adding, arranging, edit, navigate};
use crate::editor::state::{FilePurpose, PanelRequest, SceneLayout, Studio, UiCommand};
use crate::editor::widgets::form::RowButton;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, form, icons};
use crate::project::edits::{ProjectItem, TextOwner, new_items};
use crate::project::{FURTHEST_BOX, Item, ItemContent, Project, ResolvedStyle, ShapeKind, same_name};
use crate::runtime::counted;

const CHANGE: &str = "Change item";

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    match studio.selection.lone_item() {
        Some(index) => one(ui, studio, index),
        None => several(ui, studio),
    }
}

fn heading(ui: &mut Ui, studio: &mut Studio, icon: &str, title: &str) {
    form::heading(ui, icon, Palette::of(ui).accent, title, |ui| {
        item_place::command_buttons(ui, studio, &[UiCommand::Delete, UiCommand::Duplicate]);
    });
}

fn several(ui: &mut Ui, studio: &mut Studio) {
    let title = counted(studio.selection.items().len(), "item");
    heading(ui, studio, icons::SELECTION_ALL, &title);
    for (label, commands) in [
        ("Align", &ALIGNING[..]),
        ("Distribute", &DISTRIBUTING),
        ("Order", &ORDERING),
        ("Hide and lock", &[UiCommand::Hide, UiCommand::Lock]),
    ] {
        item_place::command_row(ui, studio, label, commands);
    }
    ui.add_space(4.0);
    for command in [UiCommand::AddPlate, UiCommand::ClipToBelow] {
        if widgets::button(ui, command.icon(), command.label()).clicked() {
            item_commands::perform(studio, command);
        }
    }
}

fn kind_name(item: &Item) -> &'static str {
    match item.contents().next() {
        Some(ItemContent::Text(_)) => "Text",
        Some(ItemContent::Shape(_)) => "Shape",
        Some(ItemContent::Image(_)) => "Image",
        Some(ItemContent::Scene(_)) => "Scene item",
        Some(ItemContent::Video(_)) => "Video",
        Some(ItemContent::Sound(_)) => "Sound",
        Some(ItemContent::Captions(_)) => "Captions",
        None => "Item",
    }
}

fn one(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let project = studio.project();
    let Some(scene) = project.scenes.get(studio.selection.scene()) else {
        return;
    };
    let Some(item) = scene.items.get(index) else { return };
    let layout = SceneLayout::shown(studio);
    let subject = FormSubject {
        scene,
        item,
        index,
        layout: &layout,
    };
    heading(ui, studio, widgets::content_icon(item), kind_name(item));
    // A button above may have deleted the item, or selected its copy.
    if studio.selection.lone_item() != Some(index) {
        return;
    }
    name_row(ui, studio, item, index);
    content_rows(ui, studio, item, index);
    media::show(ui, studio, item, index);
    let alone = if item.captions.is_some() {
        captions::section(ui, studio, item, index);
        captions::cue_as_scene(&project, scene, item)
    } else {
        project.item_as_scene(scene, item)
    };
    // The letters' own rows stand in for those of the whole text.
    let shows_letters = item.text.is_some() && letters::show(ui, studio);
    if !shows_letters && item.has_box() {
        effect::section(ui, studio, &alone);
        let changed = edited::<Item>(item, |item| {
            look_sections(ui, studio, &project, item, &project.style_under(&alone));
        });
        if let Some(changed) = changed {
            edit::item(studio, CHANGE, index, |item| *item = changed);
        }
    }
    if item.has_box() {
        form::section(ui, "Place", |ui| item_place::show(ui, studio, subject));
    }
    form::section(ui, "Time", |ui| item_time::show(ui, studio, subject));
    let owner = TextOwner {
        scene: studio.selection.scene(),
        item: Some(index),
    };
    if item.text.is_some() || item.scene.is_some() {
        form::folded_section(ui, "Arguments", |ui| localising::arguments(ui, studio, owner));
    }
    if item.text.is_some() {
        form::folded_section(ui, "Translations", |ui| localising::translations(ui, studio, &alone));
        form::folded_section(ui, "Anchors", |ui| localising::anchors(ui, studio, owner));
    }
    form::folded_section(ui, "More", |ui| switches(ui, studio, subject));
}

fn name_row(ui: &mut Ui, studio: &mut Studio, item: &Item, index: usize) {
    form::row(ui, "Name", |ui| {
        if studio.workspace.is_requested(PanelRequest::FocusName) {
            fields::focus_next_text(ui, "Name", &item.name);
        }
        if let Some(typed) = fields::committed_text(ui, "Name", &item.name, "") {
            arranging::rename(studio, index, &typed);
        }
    });
}

/// What a shape, a picture or a scene item shows.
fn content_rows(ui: &mut Ui, studio: &mut Studio, item: &Item, index: usize) {
    let changed = edited(item, |item| {
        shape_rows(ui, item);
        image_rows(ui, studio, item);
        scene_row(ui, studio, item);
    });
    if let Some(changed) = changed {
        edit::item(studio, CHANGE, index, |item| *item = changed);
    }
}

fn shape_rows(ui: &mut Ui, item: &mut Item) {
    let Some(before) = item.shape else { return };
    let mut kind = before;
    form::value(ui, "Shape", &mut kind, fields::choice);
    if kind != before {
        // Each kind's own field would only be warned of on another.
        item.shape = Some(kind);
        item.radius = 0.0;
        item.d.clear();
        if kind == ShapeKind::Path {
            item.d.push_str(new_items::STAR);
        }
    }
    match kind {
        ShapeKind::Rect => {
            let pixels = NumberField::new(0.0..=FURTHEST_BOX, 0.25, " px");
            form::number(ui, "Corner radius", &mut item.radius, &pixels);
        }
        ShapeKind::Path => form::row(ui, "Path", |ui| {
            if let Some(typed) = fields::committed_text(ui, "Path data", &item.d, "as an SVG's d") {
                item.d = typed;
            }
        }),
        ShapeKind::Ellipse => {}
    }
}

fn image_rows(ui: &mut Ui, studio: &mut Studio, item: &mut Item) {
    let Some(image) = &mut item.image else { return };
    let project = studio.project();
    let shown = image.clone();
    let replace = RowButton {
        icon: icons::FOLDER_OPEN,
        name: "Choose another file",
    };
    let wants_file = form::row_with(ui, "Image", Some(replace), |ui| {
        fields::combo(ui, "Image", &shown, |ui| {
            for name in project.images.keys() {
                ui.selectable_value(image, name.clone(), name);
            }
        });
    });
    if wants_file {
        studio.dialogs.ask_for_file(FilePurpose::Image(Some(shown)));
    }
    form::value(ui, "Sizing", &mut item.sizing, fields::choice);
}

fn scene_row(ui: &mut Ui, studio: &mut Studio, item: &mut Item) {
    let Some(shown) = item.scene.clone() else { return };
    let open = RowButton {
        icon: icons::ARROW_SQUARE_IN,
        name: "Open this scene",
    };
    let mut picked = None;
    let wants_open = form::row_with(ui, "Scene", Some(open), |ui| {
        fields::combo(ui, "Shown scene", &shown, |ui| {
            for index in adding::nestable_scenes(studio) {
                let name = ProjectItem::Scene(index).name(studio.document.project());
                if ui.selectable_label(same_name(&name, &shown), &name).clicked() {
                    picked = Some(index);
                }
            }
        });
    });
    if let Some(name) = picked.and_then(|inner| adding::name_of_scene(studio, CHANGE, inner)) {
        item.scene = Some(name);
    }
    let project = studio.project();
    if wants_open && let Some(inner) = project.scenes.iter().position(|scene| same_name(&scene.name, &shown)) {
        navigate::select(studio, &ProjectItem::Scene(inner));
    }
}

fn look_sections(ui: &mut Ui, studio: &mut Studio, project: &Project, item: &mut Item, inherited: &ResolvedStyle) {
    let (title, scope) = match item.contents().next() {
        Some(ItemContent::Text(_) | ItemContent::Captions(_)) => ("Text style", StyleScope::WholeText),
        Some(ItemContent::Shape(_)) => ("Look", StyleScope::Shape),
        Some(ItemContent::Image(_) | ItemContent::Video(_)) => ("Look", StyleScope::Picture),
        Some(ItemContent::Scene(_) | ItemContent::Sound(_)) | None => return,
    };
    form::section(ui, title, |ui| {
        style::style_form(ui, project, &mut item.style, inherited, scope)
    });
    if item.text.is_some() || item.captions.is_some() {
        form::folded_section(ui, "Reveal", |ui| scene::reveal(ui, studio, &mut item.reveal));
    }
}

fn switches(ui: &mut Ui, studio: &mut Studio, subject: FormSubject<'_>) {
    let FormSubject { scene, item, index, .. } = subject;
    let changed = edited(item, |item| {
        if item.has_box() {
            form::switch(ui, "Hidden", &mut item.hidden, "It can still clip and be fitted to");
            form::switch(ui, "Locked", &mut item.locked, "The viewport passes over it");
        } else {
            form::switch(ui, "Muted", &mut item.hidden, "It is heard neither here nor in exports");
        }
        form::switch(
            ui,
            "Guide",
            &mut item.guide,
            "It plays in the editor, and exports leave it out",
        );
        if item.text.is_some() {
            scene::tag_switches(ui, &mut item.sequential, &mut item.markup);
        }
    });
    if let Some(changed) = changed {
        edit::item(studio, CHANGE, index, |item| *item = changed);
    }
    if item.text.is_none() || scene.has_own_text() {
        return;
    }
    let was_main = scene.main_item() == Some(index);
    let mut is_main = was_main;
    form::switch(
        ui,
        "Main text",
        &mut is_main,
        "The text that waits, pages and is set by a game",
    );
    if is_main != was_main {
        edit::scene(studio, "Choose main text", |scene| {
            for (place, item) in scene.items.iter_mut().enumerate() {
                item.main = is_main && place == index;
            }
        });
        if !is_main && studio.scene().is_some_and(|scene| scene.main_item() == Some(index)) {
            studio
                .status
                .say("The lowest text is the main one until another is chosen");
        }
    }
}
