//! Copies of items. They travel as a project, whose first scene holds them and whose rest is what they need.

use std::collections::HashMap;
use std::path::Path;

use super::basic::shortened_for_tag;
use super::links::{self, FreeNames, ItemIndex, ItemPlace, ItemSet};
use super::{ProjectItem, free_name, items, new_items, paths, references};
use crate::files::EntryKind;
use crate::markup::argument_names;
use crate::project::{Item, Named, Project, ResolvedStyle, Scene, SharedItem, Style, parse, same_name};
use crate::runtime::{Problem, ProblemKind};

/// The name of the scene that holds the copies, by which they are told from any other project.
const CARRIER: &str = "(copied items)";

/// Where copies were made, which decides what a name that is taken means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// It means the same thing, though that may have changed since.
    ThisProject,
    /// It means the same thing only if the two are alike.
    Elsewhere,
}

/// Takes some of an item's links off the items whose names pass a test.
type CutLinks = fn(&mut Item, &ItemPlace, &dyn Fn(&str) -> bool);

/// Copies of the chosen items, after `cut` has freed each from the items that are left behind.
fn copies_of(items: &[SharedItem], places: &[ItemPlace], chosen: &ItemSet, cut: CutLinks) -> Vec<SharedItem> {
    let names = ItemIndex::new(items);
    let is_left_behind = |name: &str| names.find(name).is_none_or(|index| !chosen.contains(&index));
    let mut copies = Vec::new();
    for (item, place) in chosen
        .iter()
        .filter_map(|index| items.get(*index).zip(places.get(*index)))
    {
        let mut copy = item.clone();
        cut(&mut copy, place, &is_left_behind);
        copies.push(copy);
    }
    copies
}

/// Puts copies on top under free names, which the links among them follow. Gives their places.
fn append(scene: &mut Scene, mut copies: Vec<SharedItem>) -> ItemSet {
    let mut free = FreeNames::new(&scene.items);
    let mut new_names = HashMap::new();
    for copy in copies.iter_mut().filter(|copy| !copy.name.is_empty()) {
        let name = free.take(&copy.name);
        new_names.insert(copy.name.to_lowercase(), name.clone());
        copy.name = name;
    }
    let has_text = scene.items.iter().any(|item| item.text.is_some());
    let first = scene.items.len();
    for mut copy in copies {
        links::rewrite(&mut copy, |name| new_names.get(&name.to_lowercase()).cloned());
        copy.main &= !has_text;
        scene.items.push(copy);
    }
    (first..scene.items.len()).collect()
}

/// The copies keep their clips and what they follow in time, since those are in the same scene.
pub(crate) fn duplicate(scene: &mut Scene, places: &[ItemPlace], chosen: &ItemSet) -> ItemSet {
    let copies = copies_of(&scene.items, places, chosen, links::cut_place_links);
    append(scene, copies)
}

/// The chosen items as a project of their own. It has all the font files, for the caller to thin out.
pub(crate) fn copy(project: &Project, scene: &Scene, places: &[ItemPlace], chosen: &ItemSet) -> Project {
    let mut carrier = Scene {
        name: CARRIER.to_owned(),
        arguments: scene.arguments.clone(),
        items: copies_of(&scene.items, places, chosen, links::cut_links),
        ..Scene::default()
    };
    let shown = links::shown_scenes(project, &carrier.items);
    let inner: Vec<Scene> = shown.into_iter().map(|index| project.scenes[index].clone()).collect();
    let asked = asked_arguments(inner.iter().chain([&carrier]));
    carrier
        .arguments
        .retain(|name, _| asked.iter().any(|known| same_name(known, name)));
    let mut copied = Project {
        scenes: [carrier].into_iter().chain(inner).collect(),
        locales: Default::default(),
        ..project.clone()
    };
    // Entries come before blueprints, since an entry that is dropped no longer needs its own.
    let entries = project.entries.keys().cloned().map(ProjectItem::Entry);
    let blueprints = project.blueprints.keys().cloned().map(ProjectItem::Blueprint);
    let styles = project.styles.keys().cloned().map(ProjectItem::Style);
    let images = project.images.keys().cloned().map(ProjectItem::Image);
    let sounds = project.sounds.keys().cloned().map(ProjectItem::Sound);
    for named in entries.chain(blueprints).chain(styles).chain(images).chain(sounds) {
        if references::uses(&copied, &named).is_empty() {
            items::remove(&mut copied, &named);
        }
    }
    for slot in copied.blueprints.values_mut() {
        slot.file = None;
    }
    paths::make_whole(&mut copied);
    copied
}

fn asked_arguments<'a>(scenes: impl Iterator<Item = &'a Scene>) -> Vec<String> {
    let mut texts: Vec<&String> = Vec::new();
    for scene in scenes {
        texts.push(&scene.text);
        texts.extend(scene.translations.values());
        for item in &scene.items {
            texts.extend(item.text.iter().chain(item.translations.values()));
        }
    }
    let names = texts.into_iter().flat_map(|text| argument_names(text));
    names.map(str::to_owned).collect()
}

/// None if the text holds no copied items.
pub(crate) fn read(text: &str) -> Option<Project> {
    if !text.contains(CARRIER) {
        return None;
    }
    let copied = parse(text, Path::new("")).ok()?.project;
    let carrier = copied.scenes.first()?;
    (carrier.name == CARRIER && !carrier.items.is_empty()).then_some(copied)
}

/// Adds copied items to a scene, and what they need to the project. Gives their places. An error changes nothing.
pub(crate) fn paste(
    project: &mut Project,
    scene: usize,
    mut copied: Project,
    origin: Origin,
) -> Result<ItemSet, Problem> {
    let mut pasted = project.clone();
    bring_definitions(&mut pasted, &mut copied, origin);
    bring_scenes(&mut pasted, &mut copied, origin);
    let carrier = copied.scenes.swap_remove(0);
    if links::shown_scenes(&pasted, &carrier.items).contains(&scene) {
        let message = "A scene cannot show itself; paste these items into another scene";
        return Err(Problem::error(ProblemKind::Circle, message));
    }
    new_items::make_room(&mut pasted, scene);
    let Some(target) = pasted.scenes.get_mut(scene) else {
        return Ok(ItemSet::new());
    };
    for (name, value) in carrier.arguments.iter() {
        if target.arguments.find(name).is_none() {
            target.arguments.set(name, value.clone());
        }
    }
    let added = append(target, carrier.items);
    // Captions share the cues that the project already holds of their file.
    for index in &added {
        target.items[*index].subtitles = None;
    }
    pasted.load_captions()?;
    *project = pasted;
    Ok(added)
}

/// Settles what something in `copied` is called in `project`: a free name, or that of its like. `is_alike` says
/// whether the project's thing of a name is the same, and None where it has none.
fn settle_name(
    project: &Project,
    copied: &mut Project,
    named: &ProjectItem,
    origin: Origin,
    is_alike: impl Fn(&str) -> Option<bool>,
) -> String {
    let old = named.name(copied);
    let suits = |name: &str| is_alike(name).unwrap_or_else(|| !named.is_taken(project, name));
    if suits(&old) || (origin == Origin::ThisProject && is_alike(&old).is_some()) {
        return old;
    }
    let stem = shortened_for_tag(&old);
    let name = free_name(&stem, |name| !suits(name) || named.is_taken(copied, name));
    items::force_name(copied, named, &name);
    name
}

fn add_missing<T>(list: &mut Named<T>, name: &str, value: T) {
    if list.find(name).is_none() {
        list.set(name, value);
    }
}

/// Adds what `copied` defines to the project, and gives each thing in `copied` the name that it has there.
pub(super) fn bring_definitions(project: &mut Project, copied: &mut Project, origin: Origin) {
    for (name, slot) in copied.blueprints.clone().0 {
        let is_alike = |name: &str| Some(project.blueprints.find(name)?.blueprint == slot.blueprint);
        let name = settle_name(project, copied, &ProjectItem::Blueprint(name), origin, is_alike);
        add_missing(&mut project.blueprints, &name, slot);
    }
    for (name, entry) in copied.entries.clone().0 {
        let is_alike = |name: &str| Some(*project.entries.find(name)? == entry);
        let name = settle_name(project, copied, &ProjectItem::Entry(name), origin, is_alike);
        add_missing(&mut project.entries, &name, entry);
    }
    let folder = project.folder.clone();
    let written = |file: &str| paths::relative(&folder.join(file.replace('\\', "/")), &folder);
    for (name, file) in copied.images.clone().0 {
        let is_alike = |name: &str| Some(written(project.images.find(name)?) == written(&file));
        let name = settle_name(project, copied, &ProjectItem::Image(name), origin, is_alike);
        add_missing(&mut project.images, &name, written(&file));
    }
    copied.replace_paths(|file, kind| match kind {
        EntryKind::Sound | EntryKind::Captions | EntryKind::Other => written(file),
        _ => file.to_owned(),
    });
    for (name, file) in copied.sounds.clone().0 {
        let is_alike = |name: &str| Some(written(project.sounds.find(name)?) == file);
        let name = settle_name(project, copied, &ProjectItem::Sound(name), origin, is_alike);
        add_missing(&mut project.sounds, &name, file);
    }
    // After the images, since a style's fills follow their new names.
    for (name, style) in copied.styles.clone().0 {
        let is_alike = |name: &str| Some(*project.styles.find(name)? == style);
        let name = settle_name(project, copied, &ProjectItem::Style(name), origin, is_alike);
        add_missing(&mut project.styles, &name, style);
    }
    for file in &copied.fonts {
        if project.fonts.iter().all(|known| written(known) != written(file)) {
            project.fonts.push(written(file));
        }
    }
}

fn bring_scenes(project: &mut Project, copied: &mut Project, origin: Origin) {
    // The innermost come first, since a new name changes the scenes that show them.
    let mut order: Vec<usize> = (1..copied.scenes.len()).collect();
    order.sort_by_cached_key(|index| links::shown_scenes(copied, &copied.scenes[*index].items).len());
    for index in order {
        if origin == Origin::Elsewhere {
            keep_looks(copied, index, project);
        }
        let copy = copied.scenes[index].clone();
        let called = |name: String| Scene { name, ..copy.clone() };
        let is_alike = |name: &str| {
            let known = project.scenes.iter().find(|known| same_name(&known.name, name))?;
            Some(*known == called(known.name.clone()))
        };
        let name = settle_name(project, copied, &ProjectItem::Scene(index), origin, is_alike);
        if is_alike(&name).is_none() {
            project.scenes.push(called(name));
        }
    }
}

/// Writes into a copied scene what it had from its own project's canvas and style, where `target` has others.
fn keep_looks(copied: &mut Project, index: usize, target: &Project) {
    let canvas = copied.canvas_of(&copied.scenes[index]);
    let scene = &mut copied.scenes[index];
    if copied.canvas != target.canvas {
        scene.canvas.width = Some(canvas.width);
        scene.canvas.height = Some(canvas.height);
        scene.canvas.background = Some(canvas.background);
    }
    if copied.style != target.style {
        let rows_of = |style: &Style| style.form(&ResolvedStyle::default());
        let mut rows = rows_of(&scene.style);
        for ((row, old), new) in rows.iter_mut().zip(rows_of(&copied.style)).zip(rows_of(&target.style)) {
            if row.own.is_none() && old.own != new.own {
                row.own = old.own.or(old.inherited);
            }
        }
        scene.style.set_form(&rows);
    }
}
