//! The paths that a project holds, which are relative to its folder.

use std::path::{Component, Path, PathBuf};

use super::tags;
use crate::project::{Item, Project};

/// Gives the project another folder, with its paths still leading to the same files.
pub(crate) fn move_to(project: &mut Project, folder: &Path) {
    if project.folder != folder {
        rewrite(project, |file| relative(file, folder));
        project.folder = folder.to_owned();
    }
}

/// A built-in project as new work in `folder`. It keeps its files where they are until it is saved.
pub(crate) fn unsaved_in(mut project: Project, folder: &Path) -> Project {
    make_whole(&mut project);
    project.folder = folder.to_owned();
    project
}

/// Writes each path from the root, so that the project finds its files wherever it is saved or moved.
pub(crate) fn make_whole(project: &mut Project) {
    rewrite(project, |file| file.to_string_lossy().into_owned());
}

fn rewrite(project: &mut Project, written: impl Fn(&Path) -> String) {
    let folder = project.folder.clone();
    let rewrite_one = |path: &mut String| {
        if Path::new(path).is_relative() {
            *path = written(&folder.join(path.replace('\\', "/")));
        }
    };
    let blueprints = project.blueprints.values_mut().filter_map(|slot| slot.file.as_mut());
    let paths = blueprints.chain(&mut project.fonts).chain(project.images.values_mut());
    paths.for_each(rewrite_one);
    edit_media(project, rewrite_one);
}

/// Calls `change` with each path of a sound, a video or captions, be it in a field or in a `<sound>` tag.
pub(super) fn edit_media(project: &mut Project, change: impl Fn(&mut String)) {
    project.edit_media_paths(&change);
    let sounds = &project.sounds;
    let new_path = |name: &str| {
        // A bare name may be one that only a game knows.
        let is_path = sounds.find(name).is_none() && Path::new(name).extension().is_some();
        let mut path = is_path.then(|| name.to_owned())?;
        change(&mut path);
        (path != name).then_some(path)
    };
    let may_have_tag = |text: &String| text.to_ascii_lowercase().contains("<sound");
    let item_may = |item: &Item| item.text.iter().chain(item.translations.values()).any(may_have_tag);
    for scene in &mut project.scenes {
        // The others stay shared with the history.
        let items = (0..scene.items.len()).filter(|index| item_may(&scene.items[*index]));
        let owners: Vec<Option<usize>> = items.map(Some).chain([None]).collect();
        for owner in owners {
            scene.edit_text_of(owner, |text| {
                let sources = text.translations.values_mut().chain([&mut text.text]);
                for source in sources.filter(|source| text.markup && may_have_tag(source)) {
                    tags::replace_sounds(source, new_path);
                }
            });
        }
    }
}

/// The way from `folder` to `file`, with `/`. A file on another drive keeps its whole path.
pub(crate) fn relative(file: &Path, folder: &Path) -> String {
    let file = resolved(file);
    let folder = resolved(folder);
    let pairs = std::iter::zip(file.components(), folder.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let down = file.components().skip(shared);
    let steps: Vec<_> = up.chain(down).map(|step| step.as_os_str().to_string_lossy()).collect();
    steps.join("/")
}

/// The path from the root, with no `.` or `..`. Links in its folder are followed, since `..` follows them too.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let mut folders = path.ancestors().filter(|folder| folder.is_dir());
    let real = folders.find_map(|folder| Some((folder.canonicalize().ok()?, path.strip_prefix(folder).ok()?)));
    let (mut resolved, rest) = real.unwrap_or((PathBuf::new(), &path));
    for step in rest.components() {
        if step == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(step);
        }
    }
    resolved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_lead_to_the_same_files_from_a_new_folder() {
        let root = tempfile::tempdir().unwrap();
        let fonts = vec!["fonts\\Title.ttf".to_owned(), "../b/c/Body.ttf".to_owned()];
        let mut project = Project {
            folder: root.path().join("a"),
            fonts,
            ..Project::default()
        };
        move_to(&mut project, &root.path().join("b/c"));
        assert_eq!(project.fonts, ["../../a/fonts/Title.ttf", "Body.ttf"]);
    }
}
