//! What the parts of an item's form share: the item, and the list from which it picks another to lean on.

use egui::{Button, Ui, vec2};

use crate::editor::state::actions::edit;
use crate::editor::state::{SceneLayout, Studio};
use crate::editor::widgets::{self, theme};
use crate::project::edits::links::{self, ItemPlace, ItemSet, LinkKind};
use crate::project::{Item, Scene};

/// The item that a form is for.
#[derive(Clone, Copy)]
pub(super) struct FormSubject<'a> {
    pub scene: &'a Scene,
    pub item: &'a Item,
    pub index: usize,
    pub layout: &'a SceneLayout,
}

impl<'a> FormSubject<'a> {
    pub fn place(self) -> &'a ItemPlace {
        &self.layout.places[self.index]
    }

    /// Lists the items that this one can link to with no circle, top first. Returns the one that was clicked.
    pub fn choices(self, ui: &mut Ui, kind: LinkKind, is_chosen: impl Fn(&str) -> bool) -> Option<usize> {
        let items = &self.scene.items;
        let barred = links::with_dependents(items, &ItemSet::from([self.index]), kind);
        let can_lead = |index: &usize| match kind {
            LinkKind::Start => self.layout.places[*index].end.is_some(),
            LinkKind::Place | LinkKind::Clip => items[*index].has_box(),
        };
        let others = (0..items.len()).rev().filter(|index| !barred.contains(index));
        let offered: Vec<usize> = others.filter(can_lead).collect();
        let mut clicked = None;
        widgets::rows_in_sight(ui, offered.len(), |ui, row| {
            let index = offered[row];
            let label = links::label(&items[index], index);
            let choice = Button::selectable(is_chosen(&items[index].name), label);
            if ui.add(choice.min_size(vec2(0.0, theme::ROW))).clicked() {
                clicked = Some(index);
            }
        });
        clicked
    }

    /// Changes the item, given the name of `other`, which gets one if it has none.
    pub fn link(self, studio: &mut Studio, label: &str, other: usize, change: impl FnOnce(&mut Item, String)) {
        edit::scene(studio, label, |scene| {
            let name = links::linkable_names(&mut scene.items, &ItemSet::from([other])).pop()?;
            change(scene.items.get_mut(self.index)?, name);
            Some(())
        });
    }
}
