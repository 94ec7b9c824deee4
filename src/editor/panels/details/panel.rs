//! Picks the form for what is selected.

use egui::Ui;

use super::{assets, blueprint, effect, glyph, heading, item, key_forms, localising, scene, style};
use crate::editor::state::{Mode, PanelRequest, Studio, Subject};
use crate::editor::widgets;
use crate::project::edits::ProjectItem;

pub(crate) fn show(ui: &mut Ui, studio: &mut Studio) {
    // The scene's form edits the scene's own text, which is not the edited one while an item is selected.
    if *studio.selection.subject() == Subject::Scene && !studio.selection.items().is_empty() {
        studio.selection.set_subject(Subject::Items);
    }
    let subject = studio.selection.subject().clone();
    let item = lone_node(studio).or(studio.selection.item());
    let scroll_id = (studio.workspace.opened_count(), &subject, &item);
    let is_renaming = studio.workspace.is_requested(PanelRequest::FocusName);
    let shows_keys = !studio.selection.keys().is_empty() && !is_renaming;
    widgets::scrolled(ui, scroll_id, |ui| match &item {
        None if subject == Subject::Items && shows_keys && studio.selection.keyed_item().is_some() => {
            key_forms::selected_keys(ui, studio)
        }
        None if subject == Subject::Glyph => glyph::show(ui, studio),
        None if subject == Subject::Items => {
            // A half-typed field must not pass to the next item that is selected.
            let selected = (studio.selection.scene(), studio.selection.lone_item());
            ui.push_id(selected, |ui| item::show(ui, studio));
        }
        None => scene::project_settings(ui, studio),
        Some(ProjectItem::Animation(..)) if shows_keys => key_forms::selected_keys(ui, studio),
        Some(item) => item_form(ui, studio, item),
    });
    studio.workspace.take_request(PanelRequest::FocusName);
}

/// In Graph mode, the node that is selected if it is the only one.
fn lone_node(studio: &Studio) -> Option<ProjectItem> {
    let nodes = studio.selection.nodes();
    if studio.workspace.mode() != Mode::Graph || nodes.len() != 1 {
        return None;
    }
    Some(ProjectItem::Node(
        studio.selection.blueprint()?.to_owned(),
        nodes.first()?.clone(),
    ))
}

fn item_form(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem) {
    heading::show(ui, studio, item);
    match item {
        ProjectItem::Scene(_) => scene::show(ui, studio),
        ProjectItem::Blueprint(_) => blueprint::show(ui, studio),
        ProjectItem::Animation(..) => key_forms::animation(ui, studio),
        ProjectItem::Node(_, name) => blueprint::node(ui, studio, name),
        ProjectItem::Entry(name) => effect::entry(ui, studio, name),
        ProjectItem::Style(name) => style::named_style(ui, studio, name),
        ProjectItem::Locale(code) => localising::language(ui, studio, code),
        ProjectItem::Font(index) => assets::font(ui, studio, *index),
        ProjectItem::Image(name) => assets::image(ui, studio, name),
        ProjectItem::Sound(name) => assets::sound(ui, studio, name),
        ProjectItem::Variable(..) | ProjectItem::Anchor(..) | ProjectItem::Argument(..) => {}
    }
}
