//! How a panel asks for a change to the project.
//!
//! Ask on each frame of a drag: the whole drag is one undo step, which Escape cancels. Each `label` follows "Undo" in
//! the menu.

use crate::editor::state::studio::{OpenBlueprint, Studio};
use crate::project::{Animation, Blueprint, Item, Node, Project, Scene, edits, effect_label};

pub(crate) fn project<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Project) -> R) -> R {
    studio.document.edit(label, change)
}

/// Changes the selected scene.
pub(crate) fn scene<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Scene) -> R) -> Option<R> {
    let index = studio.selection.scene();
    project(studio, label, |project| project.scenes.get_mut(index).map(change))
}

/// Changes one of the selected scene's items.
pub(crate) fn item<R>(
    studio: &mut Studio,
    label: &str,
    index: usize,
    change: impl FnOnce(&mut Item) -> R,
) -> Option<R> {
    scene(studio, label, |scene| {
        scene.items.get_mut(index).map(|item| change(item))
    })?
}

/// Changes the text, effects, style, reveal, translations or anchors of the edited item, or of the scene itself.
pub(crate) fn text<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Scene) -> R) -> Option<R> {
    let item = studio.edited_item();
    scene(studio, label, |scene| scene.edit_text_of(item, change))
}

/// Makes the scene's own text an item and selects that, as must be done before it is placed or timed.
pub(crate) fn own_text_into_item(studio: &mut Studio, label: &str) -> Option<usize> {
    let scene = studio.selection.scene();
    let index = project(studio, label, |project| edits::own_text_into_item(project, scene))?;
    studio.selection.select_items([index]);
    Some(index)
}

/// Changes the open blueprint. A preset is left alone, and the status bar says why.
pub(crate) fn blueprint<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Blueprint) -> R) -> Option<R> {
    let OpenBlueprint { name, editable, .. } = studio.open_blueprint()?;
    if !editable {
        studio.status.warn(format!(
            "{} is a preset; copy it to the project to change it",
            effect_label(&name)
        ));
        return None;
    }
    project(studio, label, |project| {
        edits::blueprint_mut(project, &name).map(change)
    })
}

/// Changes the keyed item's keys, else the open animation.
pub(crate) fn animation<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Animation) -> R) -> Option<R> {
    if let Some(index) = studio.selection.keyed_item() {
        return item(studio, label, index, |item| change(&mut item.keys.0));
    }
    let index = studio.selection.animation()?;
    blueprint(studio, label, |blueprint| {
        blueprint.animations.get_mut(index).map(change)
    })?
}

/// Changes a node of the open blueprint.
pub(crate) fn node(studio: &mut Studio, label: &str, name: &str, change: impl FnOnce(&mut Node)) {
    blueprint(studio, label, |blueprint| blueprint.graph.get_mut(name).map(change));
}

/// Gives the selected scene's canvas a new width and height.
pub(crate) fn canvas_size(studio: &mut Studio, size: [u32; 2]) {
    let scene = studio.selection.scene();
    project(studio, "Resize canvas", |project| {
        edits::resize_canvas(project, scene, size)
    });
}

pub(super) fn undo(studio: &mut Studio) {
    let step = studio.document.history().undo_label().unwrap_or_default();
    studio.status.say(format!("Undo: {step}"));
    studio.document.undo();
}

pub(super) fn redo(studio: &mut Studio) {
    let step = studio.document.history().redo_label().unwrap_or_default();
    studio.status.say(format!("Redo: {step}"));
    studio.document.redo();
}
