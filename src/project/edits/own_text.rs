//! Turning a scene's own text into an item, so that it can be placed and timed.

use super::free_name;
use crate::project::{Item, Overflow, Project, Scene, same_name};

/// Makes the scene's own text its top item, which looks and plays the same, and gives that item's place. None if the
/// scene has no text of its own.
pub(crate) fn own_text_into_item(project: &mut Project, scene: usize) -> Option<usize> {
    let shared_style = project.style.clone();
    let scene = project.scenes.get_mut(scene).filter(|scene| scene.has_own_text())?;
    let is_taken = |name: &str| scene.items.iter().any(|item| same_name(&item.name, name));
    let mut item = Item {
        name: free_name("text", is_taken),
        main: true,
        ..scene.own_text_as_item()
    };
    // An item inherits none of these.
    item.style.padding = scene.style.padding.take().or(shared_style.padding);
    item.style.plate = scene.style.plate.take().or(shared_style.plate);
    let overflow = scene.style.overflow.take().or(shared_style.overflow);
    item.style.overflow = overflow.filter(|overflow| *overflow != Overflow::Visible);

    let mut items = std::mem::take(&mut scene.items);
    for other in &mut items {
        other.main = false;
    }
    items.push(item.into());
    *scene = Scene {
        name: std::mem::take(&mut scene.name),
        markers: std::mem::take(&mut scene.markers),
        unknown: std::mem::take(&mut scene.unknown),
        items,
        ..scene.surroundings()
    };
    Some(scene.items.len() - 1)
}
