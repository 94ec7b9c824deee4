//! The Text panel: the scene's markup, in any script.
//!
//! egui's own text field knows nothing of right-to-left text, so this one is laid out and drawn by the engine.

mod completion;
mod editing;
mod field;
mod sheet;
mod toolbar;
mod typing;

use egui::{Id, Ui};

use super::studio::Studio;
use super::widgets::{self, icons};
use field::Field;

#[derive(Default)]
pub(super) struct TextPanel {
    field: Field,
}

/// Of the field, so that the keyboard can be given to it.
pub(super) fn field_id() -> Id {
    Id::new("markup field")
}

impl TextPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.scene().is_none() {
            return widgets::empty_state(ui, icons::TEXT_T, "Add a scene in the Project panel.", |_| {});
        }
        toolbar::show(ui, studio);
        self.field.show(ui, studio);
    }
}
