//! The node canvas.

use egui::Ui;

use super::studio::Studio;
use super::widgets::{self, icons};

#[derive(Default)]
pub(super) struct GraphPanel {}

impl GraphPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.open_blueprint().is_none() {
            widgets::empty_state(
                ui,
                icons::FLOW_ARROW,
                "Open a blueprint in the Project panel to see its graph.",
                |_| {},
            );
        }
    }
}
