//! Going to things, so that the selection, the preview and the panels agree. Nothing here edits.

use crate::editor::state::preview::PreviewSource;
use crate::editor::state::selection::{Subject, TimeView};
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::{Mode, PanelId, PanelRequest};
use crate::project::edits::ProjectItem;
use crate::project::{EffectUse, same_name};

/// Brings a panel to the front and gives it the focus, in the other mode if this one has no such panel.
pub(crate) fn show_panel(studio: &mut Studio, panel: PanelId) {
    studio.workspace.raise(panel);
    studio.workspace.hide_welcome();
    studio.commands.focus(panel);
}

/// Gives the keyboard to the text that is open on the canvas, or else to the Text panel.
pub(crate) fn focus_text(studio: &mut Studio) {
    if studio.typing.is_open() {
        show_panel(studio, PanelId::Viewport);
        studio.workspace.request(PanelRequest::FocusCanvas);
    } else {
        focus_markup(studio);
    }
}

/// Brings the Text panel to the front and gives it the keyboard.
pub(crate) fn focus_markup(studio: &mut Studio) {
    studio.settings.hides_text_panel = false;
    show_panel(studio, PanelId::Text);
    studio.workspace.request(PanelRequest::FocusText);
}

pub(crate) fn switch_mode(studio: &mut Studio, mode: Mode) {
    studio.workspace.set_mode(mode);
    match mode {
        Mode::Designer => {
            studio.commands.focus(PanelId::Viewport);
            if matches!(studio.preview.source(), PreviewSource::Node(_)) {
                studio.preview.show(PreviewSource::Scene);
            }
        }
        Mode::Graph => {
            studio.commands.focus(PanelId::Graph);
            if studio.selection.blueprint().is_none()
                && let Some(name) = first_blueprint_of_scene(studio)
            {
                select_blueprint(studio, &name);
            }
            // The graph's work shows only in a whole bake.
            if matches!(
                studio.preview.source(),
                PreviewSource::Animation | PreviewSource::Static
            ) {
                studio.preview.show(PreviewSource::Blueprint);
            }
        }
    }
}

fn first_blueprint_of_scene(studio: &Studio) -> Option<String> {
    let text = studio.edited_text()?;
    let EffectUse(entry) = text.effects.first()?;
    let (name, _) = studio.document.project().blueprint_of_effect(&entry.blueprint)?;
    Some(name.to_owned())
}

/// Shows an item in Details, and in the viewport where that helps.
pub(crate) fn select(studio: &mut Studio, item: &ProjectItem) {
    studio.selection.clear_nodes();
    match item.clone() {
        ProjectItem::Scene(index) => {
            if index != studio.selection.scene() {
                studio.selection.switch_scene(index);
                studio.preview.park();
            }
            studio.selection.select_items([]);
            show_scene(studio);
        }
        ProjectItem::Blueprint(name) => {
            select_blueprint(studio, &name);
            studio.preview.show(PreviewSource::Blueprint);
        }
        ProjectItem::Animation(owner, index) => select_animation(studio, &owner, index),
        ProjectItem::Entry(name) => studio.selection.set_subject(Subject::Entry(name)),
        ProjectItem::Style(name) => studio.selection.set_subject(Subject::Style(name)),
        ProjectItem::Image(name) => studio.selection.set_subject(Subject::Image(name)),
        ProjectItem::Sound(name) => studio.selection.set_subject(Subject::Sound(name)),
        ProjectItem::Font(index) => studio.selection.set_subject(Subject::Font(index)),
        ProjectItem::Locale(code) => {
            studio.selection.select_locale(Some(code.clone()));
            studio.selection.set_subject(Subject::Locale(code));
        }
        ProjectItem::Variable(..) | ProjectItem::Node(..) | ProjectItem::Anchor(..) | ProjectItem::Argument(..) => {}
    }
}

/// Shows the edited item in Details, or the scene where that is its own text, and plays the whole scene.
pub(crate) fn show_edited_text(studio: &mut Studio) {
    studio.selection.clear_nodes();
    let selected_text = studio.selection.text_range();
    studio.selection.select_items(studio.edited_item());
    studio.selection.select_text(selected_text);
    show_scene(studio);
}

/// Plays the whole scene, with its items in the timeline.
pub(crate) fn show_scene(studio: &mut Studio) {
    studio.selection.set_time_view(TimeView::Items);
    studio.preview.show(PreviewSource::Scene);
}

/// Opens a blueprint or a preset.
pub(crate) fn select_blueprint(studio: &mut Studio, name: &str) {
    studio.selection.select_blueprint(name);
    if matches!(studio.preview.source(), PreviewSource::Node(_)) {
        studio.preview.show(PreviewSource::Blueprint);
    }
}

/// Switches to Graph mode with one node selected and in sight.
pub(crate) fn show_node(studio: &mut Studio, blueprint: &str, node: &str) {
    select_blueprint(studio, blueprint);
    studio.selection.select_nodes([node.to_owned()]);
    studio.workspace.request(PanelRequest::FrameNodes);
    show_panel(studio, PanelId::Graph);
}

/// Opens an animation in a key view.
pub(crate) fn select_animation(studio: &mut Studio, blueprint: &str, index: usize) {
    let same_blueprint = studio
        .selection
        .blueprint()
        .is_some_and(|open| same_name(open, blueprint));
    if !same_blueprint || studio.selection.animation() != Some(index) {
        studio.preview.park();
    }
    select_blueprint(studio, blueprint);
    studio.selection.select_animation(index);
    let view = match studio.selection.time_view() {
        TimeView::Items => TimeView::DopeSheet,
        key_view => key_view,
    };
    show_time_view(studio, view);
    studio.workspace.raise(PanelId::Timeline);
}

/// While the open animation plays alone, the keys that are edited are its own and not an item's.
pub(super) fn keep_keys_with_preview(studio: &mut Studio) {
    if *studio.preview.source() == PreviewSource::Animation {
        studio.selection.leave_item_keys();
    }
}

/// Shows a view of the timeline, and in the viewport what that view is about.
pub(crate) fn show_time_view(studio: &mut Studio, view: TimeView) {
    studio.selection.set_time_view(view);
    if view != TimeView::Items && studio.selection.keyed_item().is_some() {
        studio.preview.show(PreviewSource::Scene);
    } else if view != TimeView::Items {
        studio.preview.show(PreviewSource::Animation);
    } else if matches!(
        studio.preview.source(),
        PreviewSource::Animation | PreviewSource::Static
    ) {
        studio.preview.show(PreviewSource::Scene);
    }
}
