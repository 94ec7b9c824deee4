//! The names by which a scene's items lean on each other: `fit`, `after`, `clip`, `start` and a reveal's `voice`.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::basic::without_number;
use crate::project::{ClipTo, Item, ItemBox, ItemStart, Padding, Project, Reveal, Scene, SharedItem, same_name};
use crate::runtime::{Problem, ProblemKind};

/// Items, by their places in a scene.
pub(crate) type ItemSet = BTreeSet<usize>;

/// Where and when an item is, once its links have been followed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ItemPlace {
    pub area: ItemBox,
    /// A text's letters, or another item's box.
    pub held: ItemBox,
    pub start: f64,
    pub end: Option<f64>,
    pub outro_length: f64,
}

/// Links of one kind may not form a circle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LinkKind {
    /// `fit` and `after`.
    Place,
    Clip,
    Start,
}

/// Finds items by name, in any case.
pub(crate) struct ItemIndex<'a> {
    items: &'a [SharedItem],
    /// By name in lower case. Most frames of a drag look no name up, so it is filled when first needed.
    places: OnceCell<HashMap<String, usize>>,
}

impl<'a> ItemIndex<'a> {
    pub fn new(items: &'a [SharedItem]) -> Self {
        Self {
            items,
            places: OnceCell::new(),
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let places = self.places.get_or_init(|| {
            let named = self.items.iter().enumerate().filter(|(_, item)| !item.name.is_empty());
            named.map(|(index, item)| (item.name.to_lowercase(), index)).collect()
        });
        places.get(&name.to_lowercase()).copied()
    }
}

/// Hands out names that no item of a scene has, also for thousands of items at once.
pub(crate) struct FreeNames {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl FreeNames {
    pub fn new(items: &[SharedItem]) -> Self {
        Self {
            taken: items.iter().map(|item| item.name.to_lowercase()).collect(),
            last_numbers: HashMap::new(),
        }
    }

    /// `wanted`, or a numbered form of it.
    pub fn take(&mut self, wanted: &str) -> String {
        let stem = without_number(wanted);
        let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.to_lowercase()) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

/// What the editor calls an item. One with no name is called by its number.
pub(crate) fn label(item: &Item, index: usize) -> String {
    if item.name.is_empty() {
        format!("Item {}", index + 1)
    } else {
        item.name.clone()
    }
}

fn names_of(item: &Item, kind: LinkKind) -> Vec<&String> {
    match (kind, &item.clip, &item.start) {
        (LinkKind::Place, ..) => {
            let beside = item.after.iter().map(|beside| &beside.item);
            item.fit.iter().chain(beside).collect()
        }
        (LinkKind::Clip, ClipTo::Item(name), _) => vec![name],
        (LinkKind::Start, _, ItemStart::After(follow)) => vec![&follow.after],
        _ => Vec::new(),
    }
}

/// `chosen`, and all that lean on them by links of this kind, however far.
pub(crate) fn with_dependents(items: &[SharedItem], chosen: &ItemSet, kind: LinkKind) -> ItemSet {
    let names = ItemIndex::new(items);
    let mut leaning = vec![Vec::new(); items.len()];
    for (index, item) in items.iter().enumerate() {
        for other in names_of(item, kind).into_iter().filter_map(|name| names.find(name)) {
            leaning[other].push(index);
        }
    }
    reachable(chosen, |index| leaning.get(index).cloned().unwrap_or_default())
}

/// `first`, and all that `next` leads to from them. A circle does no harm.
pub(super) fn reachable(first: &ItemSet, next: impl Fn(usize) -> Vec<usize>) -> ItemSet {
    let mut found = first.clone();
    let mut waiting: Vec<usize> = first.iter().copied().collect();
    while let Some(index) = waiting.pop() {
        for other in next(index) {
            if found.insert(other) {
                waiting.push(other);
            }
        }
    }
    found
}

/// The scenes that these items show, however deep, by their places in the project.
pub(crate) fn shown_scenes(project: &Project, items: &[SharedItem]) -> BTreeSet<usize> {
    let shown_by = |items: &[SharedItem]| -> Vec<usize> {
        let names: BTreeSet<&str> = items.iter().filter_map(|item| item.scene.as_deref()).collect();
        let place_of = |name| project.scenes.iter().position(|scene| same_name(&scene.name, name));
        names.into_iter().filter_map(place_of).collect()
    };
    let first = shown_by(items).into_iter().collect();
    reachable(&first, |scene| shown_by(&project.scenes[scene].items))
}

/// The scenes that `outer` can show with no circle.
pub(crate) fn nestable_scenes(project: &Project, outer: usize) -> Vec<usize> {
    let shows_outer = |scene: usize| shown_scenes(project, &project.scenes[scene].items).contains(&outer);
    let scenes = 0..project.scenes.len();
    scenes.filter(|scene| *scene != outer && !shows_outer(*scene)).collect()
}

/// Gives each name that an item links to its `new_name`, if it has one.
pub(super) fn rewrite(item: &mut Item, new_name: impl Fn(&str) -> Option<String>) {
    let mut names: Vec<&mut String> = item.fit.iter_mut().collect();
    names.extend(item.after.as_mut().map(|beside| &mut beside.item));
    if let ClipTo::Item(name) = &mut item.clip {
        names.push(name);
    }
    if let ItemStart::After(follow) = &mut item.start {
        names.push(&mut follow.after);
    }
    names.extend(item.reveal.as_mut().and_then(|reveal| reveal.voice.as_mut()));
    for name in names {
        if let Some(new) = new_name(name) {
            *name = new;
        }
    }
}

/// Renames an item, and every link to it.
pub(crate) fn rename(scene: &mut Scene, index: usize, wanted: &str) -> Result<(), Problem> {
    let items = &mut scene.items;
    let name = wanted.trim();
    if name.is_empty() {
        return Err(Problem::error(ProblemKind::MissingValue, "The item needs a name"));
    }
    let another_is_called = |name: &str| {
        let mut all = items.iter().enumerate();
        all.any(|(place, item)| place != index && same_name(&item.name, name))
    };
    if another_is_called(name) {
        let message = format!("The name \"{name}\" is taken; choose another");
        return Err(Problem::error(ProblemKind::Duplicate, message));
    }
    let Some(old) = items.get(index).map(|item| item.name.clone()) else {
        return Ok(());
    };
    // Where two items share the old name, the links stay with the other.
    let takes_links = !old.is_empty() && !another_is_called(&old);
    items[index].name = name.to_owned();
    if takes_links {
        for item in items {
            rewrite(item, |linked| same_name(linked, &old).then(|| name.to_owned()));
        }
        let voice = scene.reveal.as_mut().and_then(|reveal| reveal.voice.as_mut());
        if let Some(voice) = voice.filter(|voice| same_name(voice, &old)) {
            name.clone_into(voice);
        }
    }
    Ok(())
}

/// The names by which to link to these items. One that has none is given one.
pub(crate) fn linkable_names(items: &mut [SharedItem], chosen: &ItemSet) -> Vec<String> {
    let mut free = FreeNames::new(items);
    let mut names = Vec::new();
    for &index in chosen {
        let Some(item) = items.get_mut(index) else { continue };
        if item.name.is_empty() {
            let kind = item.contents().next().map_or("item", |content| content.field());
            item.name = free.take(kind);
        }
        names.push(item.name.clone());
    }
    names
}

/// Gives an item the box that its `fit` and `after` have come to, in their place.
pub(crate) fn pin(item: &mut Item, place: &ItemPlace) {
    item.area = Some(super::pixels::tidy_box(place.area));
    item.fit.clear();
    item.padding = Padding::default();
    item.after = None;
}

/// Takes an item's `fit` and `after` off those that are gone, and leaves it where it is.
pub(super) fn cut_place_links(item: &mut Item, place: &ItemPlace, is_gone: &dyn Fn(&str) -> bool) {
    let loses_neighbour = item.after.as_ref().is_some_and(|beside| is_gone(&beside.item));
    let loses_content = item.fit.iter().any(|name| is_gone(name));
    if loses_neighbour || loses_content {
        let kept_neighbour = if loses_neighbour { None } else { item.after.take() };
        pin(item, place);
        item.after = kept_neighbour;
    }
}

/// Takes all of an item's links off those that are gone, and leaves it where and when it is.
pub(super) fn cut_links(item: &mut Item, place: &ItemPlace, is_gone: &dyn Fn(&str) -> bool) {
    cut_place_links(item, place, is_gone);
    cut_voice(&mut item.reveal, is_gone);
    if matches!(&item.clip, ClipTo::Item(name) if is_gone(name)) {
        item.clip = ClipTo::Nothing;
    }
    if matches!(&item.start, ItemStart::After(follow) if is_gone(&follow.after)) {
        item.start = ItemStart::At(super::keys::rounded(place.start, 6));
    }
}

/// A reveal whose voice is gone goes back to its own pace.
pub(super) fn cut_voice(reveal: &mut Option<Reveal>, is_gone: &dyn Fn(&str) -> bool) {
    if let Some(reveal) = reveal {
        reveal.voice.take_if(|name| is_gone(name));
    }
}
