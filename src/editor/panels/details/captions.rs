//! The rows that only a captions item has: how its speech is paged, and what marks the word being said.

use egui::Ui;

use super::effect;
use crate::editor::state::Studio;
use crate::editor::state::actions::edit;
use crate::editor::widgets::{self, NumberField, edited, fields, form, menus};
use crate::project::{EffectUse, Item, Project, Scene, effect_label, same_name};

const USUAL_WORDS: u32 = 4;

pub(super) fn section(ui: &mut Ui, studio: &mut Studio, item: &Item, index: usize) {
    let project = studio.project();
    let changed = edited(item, |item| {
        form::section(ui, "Speech", |ui| {
            spoken_rows(ui, &project, &mut item.spoken);
            form::switched(ui, "Regroup", &mut item.words, USUAL_WORDS);
            if let Some(words) = &mut item.words {
                let field = NumberField::whole(1.0..=1000.0, 0.05, "");
                form::row(ui, "Words at once", |ui| field.integer(ui, "Words at once", words));
            }
        });
    });
    if let Some(changed) = changed {
        edit::item(studio, "Change captions", index, |item| *item = changed);
    }
}

/// A cue inherits its style as a text item does.
pub(super) fn cue_as_scene(project: &Project, scene: &Scene, item: &Item) -> Scene {
    let cue = Item {
        text: Some(String::new()),
        ..item.clone()
    };
    project.item_as_scene(scene, &cue)
}

fn spoken_rows(ui: &mut Ui, project: &Project, spoken: &mut Option<EffectUse>) {
    let name = spoken.as_ref().map(|EffectUse(entry)| entry.blueprint.clone());
    let shown = name.as_deref().map_or("Not marked".to_owned(), effect_label);
    form::row(ui, "Spoken word", |ui| {
        fields::combo(ui, "Spoken word", &shown, |ui| {
            if ui.selectable_label(name.is_none(), "Not marked").clicked() {
                *spoken = None;
            }
            if let Some(picked) = menus::spoken_menu(ui, project)
                && name.as_ref().is_none_or(|name| !same_name(name, &picked))
            {
                *spoken = Some(EffectUse::named(&picked));
            }
        });
    });
    let Some(EffectUse(entry)) = spoken else {
        return widgets::hint(ui, "Choose an effect to mark each word as it is said.");
    };
    let blueprint = project.blueprint_of_effect(&entry.blueprint);
    let base = project.entries.find(&entry.blueprint);
    form::card(ui, ("spoken", entry.blueprint.clone()), |ui| {
        effect::overrides(ui, entry, blueprint.map(|(_, blueprint)| &**blueprint), base)
    });
}
