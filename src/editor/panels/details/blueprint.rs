//! The forms of a blueprint and of one of its nodes.

use egui::Ui;

use super::{effect, variables};
use crate::editor::state::actions::{edit, library, navigate};
use crate::editor::state::{FilePurpose, Mode, OpenBlueprint, PanelId, Studio};
use crate::editor::widgets::{self, ListRow, NumberField, edited, fields, form, icons, title_case};
use crate::project::edits::ProjectItem;
use crate::project::node_types;
use crate::project::presets;
use crate::runtime::counted;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let Some(open) = studio.open_blueprint() else { return };
    if open.editable {
        let described = edited(&open.blueprint.description, |text| {
            form::value(ui, "Description", text, |ui, name, text| {
                fields::text(ui, name, text, "What it looks like").on_hover_text(text.as_str())
            })
        });
        if let Some(text) = described {
            edit::blueprint(studio, "Describe blueprint", |blueprint| blueprint.description = text);
        }
        let about_once = "Starts when its letters have arrived, to stress them";
        if let Some(once) = edited(&open.blueprint.once, |once| {
            form::switch(ui, "Plays once", once, about_once)
        }) {
            edit::blueprint(studio, "Change blueprint", |blueprint| blueprint.once = once);
        }
        if presets::find(&open.name).is_some() {
            widgets::hint(
                ui,
                "This hides the preset of the same name. Delete it to get the preset back.",
            );
        }
    } else {
        ui.label(&open.blueprint.description);
    }
    form::section(ui, "Animations", |ui| animations(ui, studio, &open));
    if studio.workspace.mode() == Mode::Designer {
        form::section(ui, "Variables", |ui| variables::list(ui, studio, &open));
    }
    effect::use_section(ui, studio, &ProjectItem::Blueprint(open.name.clone()));
    let transitions = edited(&open.blueprint.transitions, |transitions| {
        form::folded_section(ui, "Transitions", |ui| {
            form::number(ui, "After the intro", &mut transitions.intro, &NumberField::SECONDS);
            form::number(ui, "Into the outro", &mut transitions.outro, &NumberField::SECONDS);
            form::value(ui, "Ease", &mut transitions.ease, fields::choice);
        });
    });
    if let Some(transitions) = transitions {
        edit::blueprint(studio, "Change transitions", |blueprint| {
            blueprint.transitions = transitions
        });
    }
    if open.editable {
        form::section(ui, "File", |ui| file(ui, studio, &open.name));
    }
}

fn animations(ui: &mut Ui, studio: &mut Studio, open: &OpenBlueprint) {
    for (index, animation) in open.blueprint.animations.iter().enumerate() {
        let note = format!(
            "{}, {:.2} s",
            counted(animation.channels.tracks.len(), "track"),
            animation.length()
        );
        let row = ListRow::new(icons::DIAMOND, &animation.name).note(&note);
        if row.show(ui).clicked() {
            navigate::select_animation(studio, &open.name, index);
        }
    }
    ui.horizontal_wrapped(|ui| {
        if open.editable && widgets::button(ui, icons::PLUS, "New animation").clicked() {
            library::add_animation(studio);
        }
        if studio.workspace.mode() == Mode::Designer
            && widgets::button(ui, icons::FLOW_ARROW, "Open its graph").clicked()
        {
            navigate::show_panel(studio, PanelId::Graph);
        }
    });
}

fn file(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let project = studio.project();
    match project.blueprints.find(name).and_then(|slot| slot.file.as_ref()) {
        Some(file) => {
            form::fact(ui, "Lives in", file);
            widgets::hint(ui, "Saving the project writes this file too.");
            if widgets::button(ui, icons::LINK_BREAK, "Keep it in the project").clicked() {
                edit::project(studio, "Unlink blueprint", |project| {
                    if let Some(slot) = project.blueprints.get_mut(name) {
                        slot.file = None;
                    }
                });
            }
        }
        None => {
            widgets::hint(ui, "In a file of its own, it can be linked from other projects.");
            if widgets::button(ui, icons::FLOPPY_DISK, "Save to its own file…").clicked() {
                studio.dialogs.ask_for_file(FilePurpose::SaveBlueprint(name.to_owned()));
            }
        }
    }
}

/// Values are edited on the node itself; this explains them.
pub(super) fn node(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let Some(open) = studio.open_blueprint() else { return };
    let Some(node) = open.blueprint.graph.find(name) else {
        return;
    };
    form::fact(ui, "Type", &title_case(&node.kind));
    if let Some(muted) = edited(&node.muted, |muted| form::value(ui, "Muted", muted, fields::switch)) {
        edit::node(studio, "Mute node", name, |node| node.muted = muted);
    }
    let Some(kind) = node_types::find(&node.kind) else {
        return;
    };
    ui.label(kind.about.replace('`', ""));
    if !kind.inputs.is_empty() {
        form::section(ui, "Inputs", |ui| {
            for input in kind.inputs {
                ui.label(title_case(input.name));
                ui.add_space(-3.0);
                widgets::hint(ui, &input.about.replace('`', ""));
            }
        });
    }
}
