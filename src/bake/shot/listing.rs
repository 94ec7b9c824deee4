//! The items of a scene and of all that is inside it, as one list.

use super::placed::{PlacedItem, PlacedScene};

/// An item among those of all scenes.
pub(super) struct ListedItem<'a> {
    pub placed: &'a PlacedItem,
    /// The place of the item that it is inside of.
    pub outer: Option<usize>,
    /// The place of the first item of its scene.
    pub first_neighbour: u32,
    /// The place of the first item inside it, if it is a scene or captions.
    pub first_inside: u32,
}

/// In the order of a baked scene's items.
pub(super) fn list_items(scene: &PlacedScene) -> Vec<ListedItem<'_>> {
    fn add<'a>(items: &'a [PlacedItem], outer: Option<usize>, listed: &mut Vec<ListedItem<'a>>) {
        let first_neighbour = listed.len() as u32;
        listed.extend(items.iter().map(|placed| ListedItem {
            placed,
            outer,
            first_neighbour,
            first_inside: 0,
        }));
    }
    let mut listed = Vec::new();
    add(&scene.items, None, &mut listed);
    let mut next = 0;
    while next < listed.len() {
        if let Some(inside) = listed[next].placed.items_inside() {
            listed[next].first_inside = listed.len() as u32;
            add(inside, Some(next), &mut listed);
        }
        next += 1;
    }
    listed
}
