//! What can be done to the selected items: selecting, moving, lining up, ordering, hiding, locking and clipping.

use super::{edit, keying, navigate};
use crate::editor::state::scene_layout::SceneLayout;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::PanelId;
use crate::project::edits::arranging::{self, Axis, Restack};
use crate::project::edits::links::{self, ItemSet, LinkKind};
use crate::project::edits::placing::{self, Shifts};
use crate::project::{ClipTo, Item, ItemBox, SharedItem};
use crate::runtime::counted;

/// Selects items, and has the viewport show them.
pub(crate) fn select(studio: &mut Studio, items: impl IntoIterator<Item = usize>) {
    studio.selection.clear_nodes();
    studio.selection.select_items(items);
    if !SceneLayout::is_on_show(studio) {
        navigate::show_scene(studio);
    }
}

/// Adds an item to the selection, or takes it out.
pub(crate) fn toggle_selected(studio: &mut Studio, index: usize) {
    let toggled = studio.selection.items() ^ &ItemSet::from([index]);
    select(studio, toggled);
}

fn items(studio: &Studio) -> &[SharedItem] {
    studio.scene().map_or(&[], |scene| &scene.items)
}

/// All that are not locked.
pub(super) fn select_all(studio: &mut Studio) {
    let items = items(studio);
    if !items.is_empty() {
        let unlocked: ItemSet = (0..items.len()).filter(|index| !items[*index].locked).collect();
        select(studio, unlocked);
    }
}

/// Goes up the pile by `steps`, and round from its end.
pub(super) fn select_neighbour(studio: &mut Studio, steps: isize) {
    let count = items(studio).len() as isize;
    if count > 0 {
        let next = studio
            .selection
            .items()
            .last()
            .map_or(-1, |index| *index as isize + steps);
        select(studio, [next.rem_euclid(count) as usize]);
        studio.commands.focus(PanelId::Viewport);
    }
}

/// The selected items. With none, the scene's own text is made one.
pub(super) fn selected_or_own_text(studio: &mut Studio, label: &str) -> ItemSet {
    if studio.selection.items().is_empty() {
        edit::own_text_into_item(studio, label);
    }
    studio.selection.items().clone()
}

pub(crate) fn rename(studio: &mut Studio, index: usize, name: &str) {
    let renamed = edit::scene(studio, "Rename item", |scene| links::rename(scene, index, name));
    if let Some(Err(problem)) = renamed {
        studio.status.warn(problem.message());
    }
}

/// While recording, the scene time that keys are set at. The playhead stops there.
pub(crate) fn recording_time(studio: &mut Studio, layout: &SceneLayout) -> Option<f64> {
    if !studio.settings.recording {
        return None;
    }
    let time = keying::snapped(studio, layout.time);
    let on_own_clock = time - studio.preview.clock_offset();
    studio.preview.seek(on_own_clock);
    Some(time)
}

/// Moves items by their boxes, or by keys at `recording_time`.
pub(crate) fn shift(items: &mut [SharedItem], layout: &SceneLayout, shifts: &Shifts, recording_time: Option<f64>) {
    match recording_time {
        Some(time) => placing::record_moves(items, &layout.places, shifts, time),
        None => placing::move_boxes(items, &layout.places, shifts),
    }
}

/// The selected items that are on the canvas, and not locked.
pub(crate) fn movable(studio: &Studio) -> ItemSet {
    let selected = studio.selection.items().iter().copied();
    selected
        .filter(|index| studio.item(*index).is_some_and(|item| item.has_box() && !item.locked))
        .collect()
}

/// Whether anything but sounds is selected.
pub(crate) fn has_selected_box(studio: &Studio) -> bool {
    let mut selected = studio.selection.items().iter().filter_map(|index| studio.item(*index));
    selected.any(Item::has_box)
}

/// Moves the selected items as `plan` says. It gets their bounds, but not of those that another of them is fitted to.
fn move_selected(
    studio: &mut Studio,
    label: &str,
    layout: &SceneLayout,
    plan: impl FnOnce(&[(usize, ItemBox)]) -> Shifts,
) {
    selected_or_own_text(studio, label);
    let chosen = placing::outermost(items(studio), &movable(studio));
    if chosen.is_empty() {
        let refusal = if has_selected_box(studio) {
            "A locked item cannot be moved; unlock it first"
        } else {
            "A sound has no place on the canvas; move it in the timeline"
        };
        studio.status.warn(refusal);
        return;
    }
    let boxes: Vec<_> = chosen.into_iter().map(|index| (index, layout.bounds(index))).collect();
    let shifts = plan(&boxes);
    let time = recording_time(studio, layout);
    edit::scene(studio, label, |scene| shift(&mut scene.items, layout, &shifts, time));
}

/// By pixels to the right and down.
pub(crate) fn nudge(studio: &mut Studio, by: [f64; 2]) {
    let layout = SceneLayout::shown(studio);
    move_selected(studio, "Nudge", &layout, |boxes| {
        boxes.iter().map(|(index, _)| (*index, by)).collect()
    });
}

pub(super) fn align(studio: &mut Studio, axis: Axis, share: f64) {
    let layout = SceneLayout::exact(studio);
    move_selected(studio, "Align", &layout, |boxes| {
        arranging::align(boxes, layout.canvas, axis, share)
    });
}

pub(super) fn distribute(studio: &mut Studio, axis: Axis) {
    let layout = SceneLayout::exact(studio);
    move_selected(studio, "Distribute", &layout, |boxes| {
        arranging::distribute(boxes, axis)
    });
}

pub(super) fn restack(studio: &mut Studio, to: Restack) {
    let chosen = studio.selection.items().clone();
    let moved = edit::scene(studio, "Reorder items", |scene| {
        arranging::restack(&mut scene.items, &chosen, to)
    });
    studio.selection.select_items(moved.unwrap_or_default());
}

fn change_each(studio: &mut Studio, label: &str, chosen: &ItemSet, change: impl Fn(&mut Item)) {
    edit::scene(studio, label, |scene| {
        for (index, item) in scene.items.iter_mut().enumerate() {
            if chosen.contains(&index) {
                change(item);
            }
        }
    });
}

/// Hides them all, or shows them if all are hidden.
pub(crate) fn toggle_hidden(studio: &mut Studio, chosen: &ItemSet) {
    let hides = chosen
        .iter()
        .filter_map(|index| studio.item(*index))
        .any(|item| !item.hidden);
    let label = if hides { "Hide" } else { "Show" };
    change_each(studio, label, chosen, |item| item.hidden = hides);
}

/// Locks them all, or unlocks them if all are locked.
pub(crate) fn toggle_locked(studio: &mut Studio, chosen: &ItemSet) {
    let locks = chosen
        .iter()
        .filter_map(|index| studio.item(*index))
        .any(|item| !item.locked);
    let label = if locks { "Lock" } else { "Unlock" };
    change_each(studio, label, chosen, |item| item.locked = locks);
}

pub(super) fn delete(studio: &mut Studio) {
    let chosen = studio.selection.items().clone();
    let layout = SceneLayout::exact(studio);
    edit::scene(studio, "Delete items", |scene| {
        arranging::remove(scene, &layout.places, &chosen)
    });
    studio.selection.select_items([]);
    studio.status.say(format!("Deleted {}", counted(chosen.len(), "item")));
}

/// Clips the selected items to the lowest of them if that is no text, and else to the nearest item under them.
pub(super) fn clip_to_item_below(studio: &mut Studio) {
    let mut chosen = studio.selection.items().clone();
    let Some(&lowest) = chosen.first() else { return };
    let holds_the_others = chosen.len() > 1 && items(studio)[lowest].text.is_none();
    let mask = if holds_the_others {
        chosen.pop_first()
    } else {
        item_under(studio, lowest)
    };
    match mask {
        Some(mask) => clip_to(studio, &chosen, mask),
        None => studio
            .status
            .warn("No item lies under this one; add a shape, or choose one under Clip to in Details"),
    }
}

/// The nearest item below that overlaps this one. A shape or a picture comes before a text.
fn item_under(studio: &Studio, index: usize) -> Option<usize> {
    let layout = SceneLayout::exact(studio);
    let bounds = |index| layout.bounds(index).to_rect().bounds();
    let overlapping = (0..index)
        .filter(|below| items(studio)[*below].has_box() && bounds(*below).intersection(bounds(index)).is_some());
    overlapping.max_by_key(|below| items(studio)[*below].text.is_none())
}

pub(crate) fn clip_to(studio: &mut Studio, chosen: &ItemSet, mask: usize) {
    if links::with_dependents(items(studio), chosen, LinkKind::Clip).contains(&mask) {
        studio
            .status
            .warn("Two items cannot clip each other; stop one from clipping first");
        return;
    }
    let names = edit::scene(studio, "Clip", |scene| {
        links::linkable_names(&mut scene.items, &ItemSet::from([mask]))
    });
    if let Some(name) = names.unwrap_or_default().pop() {
        change_each(studio, "Clip", chosen, |item| item.clip = ClipTo::Item(name.clone()));
        studio.status.say(format!("Clipped to \"{name}\""));
    }
}

pub(super) fn stop_clipping(studio: &mut Studio) {
    let chosen = studio.selection.items().clone();
    change_each(studio, "Stop clipping", &chosen, |item| item.clip = ClipTo::Nothing);
}
