//! Renaming, copying and removing the things in a project that have names.

use super::effects::entries_playing;
use super::references::{rewrite, uses};
use super::{ProjectItem, blueprint_mut, free_name};
use crate::markup::is_tag_name;
use crate::project::{Named, Project, presets, same_name};
use crate::runtime::{Problem, ProblemKind};

/// Renames the item and every reference to it, and returns it under its new name.
pub(crate) fn rename(project: &mut Project, item: &ProjectItem, wanted: &str) -> Result<ProjectItem, Problem> {
    let old = item.name(project);
    let mut name = wanted.trim().to_owned();
    if name.is_empty() {
        return Err(Problem::error(
            ProblemKind::MissingValue,
            format!("The {} needs a name", item.noun()),
        ));
    }
    if item.is_named_in_markup() {
        name = name.replace(' ', "_");
        if !is_tag_name(&name) {
            let message = "This name is written in markup, so it takes up to 32 of A-Z, 0-9, _ and -";
            return Err(Problem::error(ProblemKind::BadValue, message));
        }
    }
    if !same_name(&old, &name) && item.is_taken(project, &name) && !may_hide_preset(project, item, &name) {
        return Err(Problem::error(
            ProblemKind::Duplicate,
            format!("The name \"{name}\" is taken; choose another"),
        ));
    }
    force_name(project, item, &name);
    Ok(item.called(&name))
}

/// As [`rename`], for a name that is known to be fit and free.
pub(super) fn force_name(project: &mut Project, item: &ProjectItem, name: &str) {
    let old = item.name(project);
    rewrite(project, item, name);
    set_name(project, item, &old, name);
}

/// A blueprint or entry may take a preset's name, if that takes none of the preset's uses over.
fn may_hide_preset(project: &Project, item: &ProjectItem, name: &str) -> bool {
    item.is_effect()
        && presets::find(name).is_some()
        && project.blueprints.find(name).is_none()
        && project.entries.find(name).is_none()
        && project.styles.find(name).is_none()
        && uses(project, &item.called(name)).is_empty()
}

/// None if the item is not there.
fn set_name(project: &mut Project, item: &ProjectItem, old: &str, name: &str) -> Option<()> {
    let own_name = match item {
        ProjectItem::Scene(index) => &mut project.scenes.get_mut(*index)?.name,
        ProjectItem::Animation(owner, index) => &mut blueprint_mut(project, owner)?.animations.get_mut(*index)?.name,
        ProjectItem::Font(index) => project.fonts.get_mut(*index)?,
        _ => {
            list_of(project, item)?.rename_item(old, name);
            return Some(());
        }
    };
    *own_name = name.to_owned();
    Some(())
}

/// Adds a copy after the item and returns it, for the kinds that can be copied.
pub(crate) fn duplicate(project: &mut Project, item: &ProjectItem) -> Option<ProjectItem> {
    let old = item.name(project);
    let name = free_name(&old, |name| name == old || item.is_taken(project, name));
    match item {
        ProjectItem::Font(_) | ProjectItem::Locale(_) => None,
        ProjectItem::Scene(index) => {
            copy_at(&mut project.scenes, *index)?.name = name;
            Some(ProjectItem::Scene(index + 1))
        }
        ProjectItem::Animation(owner, index) => {
            copy_at(&mut blueprint_mut(project, owner)?.animations, *index)?.name = name;
            Some(ProjectItem::Animation(owner.clone(), index + 1))
        }
        _ => {
            list_of(project, item)?.copy_item(&old, &name);
            // Two blueprints cannot live in one file.
            if let ProjectItem::Blueprint(_) = item
                && let Some(slot) = project.blueprints.get_mut(&name)
            {
                slot.file = None;
            }
            Some(item.called(&name))
        }
    }
}

/// Removes the item, and the settings that mean nothing without it. Tags and nodes that name it stay. None if its owner
/// is not there.
pub(crate) fn remove(project: &mut Project, item: &ProjectItem) -> Option<()> {
    let name = item.name(project);
    match item {
        ProjectItem::Scene(index) => remove_at(&mut project.scenes, *index),
        ProjectItem::Animation(owner, index) => remove_at(&mut blueprint_mut(project, owner)?.animations, *index),
        ProjectItem::Font(index) => remove_at(&mut project.fonts, *index),
        _ => list_of(project, item)?.remove_item(&name),
    }
    match item {
        ProjectItem::Blueprint(_) | ProjectItem::Entry(_) => forget_effect(project, &name),
        ProjectItem::Sound(_) => forget_typing_sound(project, &name),
        ProjectItem::Locale(_) => forget_language(project, &name),
        ProjectItem::Variable(owner, _) => {
            for entry in entries_playing(project, owner) {
                entry.overrides.remove(&name);
            }
        }
        _ => {}
    }
    Some(())
}

/// Takes an effect out of the scenes and anchors, unless its name still plays something, such as a preset that it hid.
fn forget_effect(project: &mut Project, name: &str) {
    if project.blueprint_of_effect(name).is_some() {
        return;
    }
    for scene in &mut project.scenes {
        for item in &mut scene.items {
            item.spoken.take_if(|effect| same_name(&effect.0.blueprint, name));
        }
        scene.edit_each_text(|text, _| {
            text.effects.retain(|effect| !same_name(&effect.0.blueprint, name));
            for anchor in text.anchors.values_mut() {
                if anchor.entry.as_ref().is_some_and(|entry| same_name(entry, name)) {
                    anchor.entry = None;
                }
            }
        });
    }
}

fn forget_typing_sound(project: &mut Project, name: &str) {
    for scene in &mut project.scenes {
        scene.edit_each_text(|text, _| {
            let Some(reveal) = &mut text.reveal else { return };
            for sounds in reveal.sounds_for.values_mut().chain([&mut reveal.sounds]) {
                sounds.retain(|sound| !same_name(sound, name));
            }
        });
    }
}

fn forget_language(project: &mut Project, code: &str) {
    for scene in &mut project.scenes {
        scene.edit_each_text(|text, _| {
            text.translations.remove(code);
            for anchor in text.anchors.values_mut() {
                anchor.matches.0.remove(code);
            }
        });
    }
}

fn copy_at<T: Clone>(items: &mut Vec<T>, index: usize) -> Option<&mut T> {
    let copy = items.get(index)?.clone();
    Some(items.insert_mut(index + 1, copy))
}

fn remove_at<T>(items: &mut Vec<T>, index: usize) {
    if index < items.len() {
        items.remove(index);
    }
}

/// The list that holds an item which is known by name.
fn list_of<'a>(project: &'a mut Project, item: &ProjectItem) -> Option<&'a mut dyn NamedList> {
    Some(match item {
        ProjectItem::Scene(_) | ProjectItem::Animation(..) | ProjectItem::Font(_) => return None,
        ProjectItem::Blueprint(_) => &mut project.blueprints,
        ProjectItem::Variable(owner, _) => &mut blueprint_mut(project, owner)?.variables,
        ProjectItem::Node(owner, _) => &mut blueprint_mut(project, owner)?.graph,
        ProjectItem::Entry(_) => &mut project.entries,
        ProjectItem::Style(_) => &mut project.styles,
        ProjectItem::Image(_) => &mut project.images,
        ProjectItem::Sound(_) => &mut project.sounds,
        ProjectItem::Locale(_) => &mut project.locales,
        ProjectItem::Anchor(owner, _) => owner.anchors_mut(project)?,
        ProjectItem::Argument(owner, _) => owner.arguments_mut(project)?,
    })
}

/// What can be done to named things without knowing what they are.
trait NamedList {
    fn rename_item(&mut self, old: &str, name: &str);
    fn copy_item(&mut self, old: &str, name: &str);
    fn remove_item(&mut self, name: &str);
}

impl<T: Clone> NamedList for Named<T> {
    fn rename_item(&mut self, old: &str, name: &str) {
        self.rename(old, name);
    }

    fn copy_item(&mut self, old: &str, name: &str) {
        if let Some(index) = self.position(old) {
            let copy = self[index].clone();
            self.shift_insert(index + 1, name.to_owned(), copy);
        }
    }

    fn remove_item(&mut self, name: &str) {
        self.remove(name);
    }
}
