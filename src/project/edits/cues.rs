//! The cues that captions items hold. Items that name one file hold the same ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths;
use crate::content::Subtitles;
use crate::project::{Item, Project};

/// Cues by their files, which are named as [`file_of`] does.
pub(crate) type CuesByFile = BTreeMap<PathBuf, Arc<Subtitles>>;

/// The file of a captions item, under one name however the item leads to it.
pub(crate) fn file_of(project: &Project, item: &Item) -> Option<PathBuf> {
    Some(paths::resolved(&project.resolve(item.captions.as_ref()?)))
}

/// None where its file could not be read.
pub(crate) fn of_item(item: &Item) -> Option<&Arc<Subtitles>> {
    item.subtitles.as_ref()?.as_ref().ok()
}

pub(crate) fn held(project: &Project) -> CuesByFile {
    let items = project.scenes.iter().flat_map(|scene| &scene.items);
    items
        .filter_map(|item| Some((file_of(project, item)?, of_item(item)?.clone())))
        .collect()
}

pub(crate) fn names_file(project: &Project, file: &Path) -> bool {
    !items_naming(project, file).is_empty()
}

/// Gives these cues to each item that names `file`.
pub(crate) fn hold(project: &mut Project, file: &Path, cues: &Arc<Subtitles>) {
    for (scene, item) in items_naming(project, file) {
        project.scenes[scene].items[item].subtitles = Some(Ok(cues.clone()));
    }
}

pub(crate) fn hold_all(project: &mut Project, files: &CuesByFile) {
    for (file, cues) in files {
        hold(project, file, cues);
    }
}

/// Has each item that names `file` name `other` in its place.
pub(crate) fn point_at(project: &mut Project, file: &Path, other: &Path) {
    let written = paths::relative(other, &project.folder);
    for (scene, item) in items_naming(project, file) {
        project.scenes[scene].items[item].captions = Some(written.clone());
    }
}

/// Each by its scene and its place there.
fn items_naming(project: &Project, file: &Path) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (scene_index, scene) in project.scenes.iter().enumerate() {
        for (index, item) in scene.items.iter().enumerate() {
            if file_of(project, item).as_deref() == Some(file) {
                places.push((scene_index, index));
            }
        }
    }
    places
}
