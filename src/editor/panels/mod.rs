//! The panels. None knows another: what they share is in `state` or `widgets`.
//!
//! A new panel is a file here, a row in [`create`], a name in `PanelId` and a place in the dock's usual layout.

mod captions;
mod details;
mod gallery;
mod graph;
mod outline;
mod problem_list;
mod text;
mod timeline;
mod viewport;

use std::collections::HashMap;

use egui::Ui;

use crate::editor::state::{PanelId, Studio};

#[cfg(test)]
pub(crate) use graph::nodes_overlap;
pub(crate) use text::markup_field_id;
pub(crate) use viewport::canvas_id;

/// Draws one panel, and owns what it keeps between frames.
type PanelView = Box<dyn FnMut(&mut Ui, &mut Studio)>;

fn create(panel: PanelId) -> PanelView {
    match panel {
        PanelId::Project => Box::new(outline::show),
        PanelId::Presets => with_state(gallery::GalleryPanel::show),
        PanelId::Viewport => with_state(viewport::ViewportPanel::show),
        PanelId::Text => with_state(text::TextPanel::show),
        PanelId::Details => Box::new(details::show),
        PanelId::Timeline => with_state(timeline::TimelinePanel::show),
        PanelId::Problems => Box::new(problem_list::show),
        PanelId::Graph => with_state(graph::GraphPanel::show),
        PanelId::Captions => with_state(captions::CaptionsPanel::show),
        PanelId::Variables => Box::new(details::show_variables),
    }
}

fn with_state<P: Default + 'static>(show: fn(&mut P, &mut Ui, &mut Studio)) -> PanelView {
    let mut panel = P::default();
    Box::new(move |ui, studio| show(&mut panel, ui, studio))
}

/// Each panel is made when it is first shown.
#[derive(Default)]
pub(crate) struct Panels {
    views: HashMap<PanelId, PanelView>,
}

impl Panels {
    pub fn show(&mut self, panel: PanelId, ui: &mut Ui, studio: &mut Studio) {
        let view = self.views.entry(panel).or_insert_with(|| create(panel));
        view(ui, studio);
    }
}
