//! The tiles of presets.

use egui::{Popup, Response, Ui, vec2};

use super::tile::Tile;
use crate::editor::state::actions::{applying, edit, library, navigate, writing};
use crate::editor::state::{PanelId, Studio};
use crate::editor::widgets::{self, Thumbnails, title_case};
use crate::project::edits::ProjectItem;
use crate::project::edits::effects::Joining;
use crate::project::presets::{self, Preset};
use crate::project::{EffectKind, EffectUse, Project, Scene, Style, Weight, same_name};
use crate::runtime::Baked;

/// A preset, and how it stands with the project.
struct PresetTile {
    preset: &'static Preset,
    is_applied: bool,
    is_copied: bool,
}

/// `index` is among all presets, and among the thumbnails.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio, thumbnails: &mut Thumbnails, index: usize, width: f32) {
    let own = PresetTile::of(studio, index);
    let title = title_case(own.preset.name);
    let tile = Tile {
        name: format!("{title} preset"),
        caption: if own.is_copied { title + " (your copy)" } else { title },
        is_applied: own.is_applied,
    };
    let still_moment = |baked: &Baked| poster(baked, own.preset.kind);
    let response = tile.show(ui, width, |painter, picture| {
        thumbnails.paint(painter, index, picture, vec2(0.8, 0.52), still_moment);
    });
    own.respond(response, studio);
}

impl PresetTile {
    fn of(studio: &Studio, index: usize) -> Self {
        let preset = &presets::ALL[index];
        let is_on_scene = studio
            .edited_text()
            .is_some_and(|scene| scene.effects.iter().any(|effect| plays(effect, preset)));
        Self {
            preset,
            is_applied: is_on_scene && writing::selected_words(studio).is_none(),
            is_copied: studio.document.project().blueprints.find(preset.name).is_some(),
        }
    }

    fn respond(&self, response: Response, studio: &mut Studio) {
        let preset = self.preset;
        let advice = if self.is_applied {
            "Click to take it off"
        } else {
            "Click to apply. Shift-click keeps others of its kind."
        };
        let response = response.on_hover_ui(|ui| {
            ui.label(&preset.blueprint().description);
            widgets::hint(ui, advice);
        });
        if response.clicked() && self.is_applied {
            edit::text(studio, "Remove effect", |scene| {
                scene.effects.retain(|effect| !plays(effect, preset))
            });
        } else if response.clicked() {
            let shift = response.ctx.input(|input| input.modifiers.shift);
            let joining = if shift { Joining::Stack } else { Joining::Replace };
            applying::apply(studio, preset.name, joining);
        }
        Popup::context_menu(&response).style(widgets::menu_style).show(|ui| {
            if ui.button("Open its graph").clicked() {
                navigate::select(studio, &ProjectItem::Blueprint(preset.name.to_owned()));
                navigate::show_panel(studio, PanelId::Graph);
            }
            if !self.is_copied && ui.button("Copy to project").clicked() {
                library::copy_preset(studio, preset.name);
            }
        });
    }
}

fn plays(EffectUse(entry): &EffectUse, preset: &Preset) -> bool {
    same_name(&entry.blueprint, preset.name)
}

/// The project that a preset's thumbnail plays.
pub(super) fn demonstration(preset: &Preset) -> Project {
    let style = Style {
        weight: Some(Weight(700)),
        ..Style::default()
    };
    let hold = (preset.kind != EffectKind::Loop).then_some(0.6);
    let scene = Scene {
        text: "Big idea".to_owned(),
        effects: vec![EffectUse::named(preset.name)],
        style,
        hold,
        ..Scene::default()
    };
    Project {
        scenes: vec![scene],
        ..Project::default()
    }
}

/// A moment at which the effect is under way and most of the text can be read.
fn poster(baked: &Baked, kind: EffectKind) -> f64 {
    let Some(page) = baked.motion.pages.first() else {
        return 0.0;
    };
    match kind {
        EffectKind::In => page.settle * 0.42,
        EffectKind::Loop => 0.3,
        EffectKind::Once => page.settle * 0.15,
        EffectKind::Out => page.outro_start + page.outro_length * 0.45,
    }
}
