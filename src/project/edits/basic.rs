//! Small edits that the others, and the editor, build on.

use std::sync::Arc;

use crate::project::{Blueprint, BlueprintSlot, Project, presets};

/// The project's own blueprint of that name, ready to change. A preset is not one.
pub(crate) fn blueprint_mut<'a>(project: &'a mut Project, name: &str) -> Option<&'a mut Blueprint> {
    let index = project.blueprints.position(name)?;
    Some(Arc::make_mut(&mut project.blueprints[index].blueprint))
}

/// Makes a preset an ordinary blueprint of the same name, which then hides the preset.
pub(crate) fn copy_preset(project: &mut Project, name: &str) {
    if project.blueprints.find(name).is_none()
        && let Some(preset) = presets::find(name)
    {
        let slot = BlueprintSlot {
            file: None,
            blueprint: preset.blueprint().clone(),
        };
        project.blueprints.set(preset.name, slot);
    }
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
pub(crate) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = without_number(wanted);
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

/// `wave` for `wave_2`.
pub(super) fn without_number(name: &str) -> &str {
    match name.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

/// A name that is short enough to take a number and still be a tag's.
pub(crate) fn shortened_for_tag(name: &str) -> String {
    const MOST_LETTERS: usize = 28;
    name.chars().take(MOST_LETTERS).collect()
}

/// Sets the size where the scene gets it from: its own canvas if that gives one, else the project's.
pub(crate) fn resize_canvas(project: &mut Project, scene: usize, [width, height]: [u32; 2]) {
    let canvas = match project.scenes.get_mut(scene).map(|scene| &mut scene.canvas) {
        Some(own) if own.width.is_some() || own.height.is_some() => own,
        _ => &mut project.canvas,
    };
    canvas.width = Some(width);
    canvas.height = Some(height);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Nudge {
    Up,
    Down,
}

/// Moves an item one place, if there is room, and returns where it is.
pub(crate) fn nudge<T>(items: &mut [T], index: usize, direction: Nudge) -> usize {
    let place = match direction {
        Nudge::Up => index.saturating_sub(1),
        Nudge::Down => index + 1,
    };
    if place.max(index) >= items.len() {
        return index;
    }
    items.swap(index, place);
    place
}
