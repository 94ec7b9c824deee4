//! The gallery's cards, and what the pointer does to them.

use egui::{Popup, Response, Sense, Ui, Vec2, vec2};

use super::card::Card;
use super::grid::Grid;
use super::shelves::Shelves;
use super::tile::Tile;
use super::toolbar::{self, Toolbar};
use crate::editor::state::actions::{browsing, keeping, library, navigate};
use crate::editor::state::{PanelId, Studio};
use crate::editor::widgets::{self, icons};
use crate::project::EffectKind;
use crate::project::edits::ProjectItem;
use crate::project::edits::effects::Joining;

/// What a scrolling body keeps clear round its contents.
const MARGINS: Vec2 = vec2(16.0, 6.0);

#[derive(Default)]
pub struct GalleryPanel {
    toolbar: Toolbar,
    shelves: Shelves,
}

impl GalleryPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        let newly_kept = take_newly_kept(studio);
        if let Some(card) = &newly_kept {
            self.toolbar.open(card.tab());
        }
        widgets::toolbar(ui, |ui| self.toolbar.show(ui, studio));
        ui.scope(|ui| toolbar::target_line(ui, studio));
        ui.add_space(-2.0 * ui.spacing().item_spacing.y);
        let cards = self.cards(studio);
        if cards.is_empty() {
            let advice = "No effect or look has those words in its name or description.";
            return widgets::empty_state(ui, icons::MAGNIFYING_GLASS, advice, |_| {});
        }
        self.shelves.prepare(ui, studio, &cards, is_pointed_at);
        let room = ui.available_rect_before_wrap();
        widgets::named(ui.interact(room, ui.id().with("cards"), Sense::hover()), "Gallery");
        let grid = Grid::filling(room.size() - MARGINS, ui.spacing().item_spacing);
        widgets::scrolled(ui, ("gallery", self.toolbar.tab, &self.toolbar.query), |ui| {
            grid.show(ui, &cards, |ui, card, width| {
                let response = show_card(ui, studio, &mut self.shelves, card, width);
                if newly_kept.as_ref().is_some_and(|new| new.offer() == card.offer()) {
                    response.scroll_to_me(None);
                }
            });
        });
    }

    fn cards(&self, studio: &Studio) -> Vec<Card> {
        if self.toolbar.is_searching() {
            return Card::matching(studio, &self.toolbar.query);
        }
        let mut cards = Card::all(studio);
        cards.retain(|card| card.tab() == self.toolbar.tab);
        cards
    }
}

fn take_newly_kept(studio: &mut Studio) -> Option<Card> {
    let title = studio.workspace.newly_kept.take()?;
    let is_it = |card: &Card| matches!(card, Card::Kept(_, entry) if entry.kept.title() == title);
    Card::all(studio).into_iter().find(is_it)
}

fn show_card(ui: &mut Ui, studio: &mut Studio, shelves: &mut Shelves, card: &Card, width: f32) -> Response {
    let offer = card.offer();
    let project = studio.document.project();
    let is_replaced = match card {
        Card::Preset(_, preset) => project.blueprints.find(preset.name).is_some(),
        Card::Look(_, name) => project.styles.find(name).is_some(),
        Card::Kept(..) => false,
    };
    let tile = Tile {
        name: card.name(),
        caption: offer.title() + if is_replaced { " (your copy)" } else { "" },
        is_applied: browsing::is_ticked(studio, &offer),
        is_kept: matches!(card, Card::Kept(..)),
    };
    let response = tile.show(ui, width, |painter, picture| shelves.paint(painter, card, picture));
    // The gaps between the tiles count too, so that the viewport does not flash as the pointer crosses one.
    let reach = response.rect.expand2(ui.spacing().item_spacing / 2.0);
    let is_busy = ui.dragged_id().is_some() || Popup::is_any_open(ui);
    if ui.rect_contains_pointer(reach) && !is_busy {
        studio.trial.offer(offer.clone());
    }
    let response = response.on_hover_ui(|ui| tooltip(ui, card, &tile));
    if response.clicked() {
        let is_shift_held = ui.input(|input| input.modifiers.shift);
        let joining = if is_shift_held {
            Joining::Stack
        } else {
            Joining::Replace
        };
        browsing::toggle(studio, &offer, joining);
    }
    if !matches!(card, Card::Look(..)) {
        let menu = Popup::context_menu(&response).style(widgets::menu_style);
        menu.show(|ui| card_menu(ui, studio, card, is_replaced));
    }
    response
}

fn tooltip(ui: &mut Ui, card: &Card, tile: &Tile) {
    ui.set_max_width(240.0);
    ui.strong(&tile.caption);
    if !card.description().is_empty() {
        ui.label(card.description());
    }
    let advice = match card {
        _ if tile.is_applied => "Click to take it off.",
        Card::Kept(..) => "Click to copy it into the project and apply it. Right-click to remove it.",
        Card::Preset(_, preset) if preset.kind == EffectKind::Spoken => "Click to apply.",
        Card::Preset(..) => "Click to apply. Shift-click keeps others of its kind.",
        Card::Look(..) => "Click to apply.",
    };
    widgets::hint(ui, advice);
}

fn card_menu(ui: &mut Ui, studio: &mut Studio, card: &Card, is_replaced: bool) {
    match card {
        Card::Preset(_, preset) => {
            if ui.button("Open its graph").clicked() {
                navigate::select(studio, &ProjectItem::Blueprint(preset.name.to_owned()));
                navigate::show_panel(studio, PanelId::Graph);
            }
            if !is_replaced && ui.button("Copy to project").clicked() {
                library::copy_preset(studio, preset.name);
            }
        }
        Card::Kept(_, entry) => {
            if ui.button("Remove from the gallery").clicked() {
                keeping::remove(studio, entry.clone());
            }
        }
        Card::Look(..) => {}
    }
}
