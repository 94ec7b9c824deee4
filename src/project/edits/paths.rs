//! The paths that a project holds, which are relative to its folder.

use std::path::{Component, Path, PathBuf};

use crate::project::Project;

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
    project.replace_paths(|path, _| {
        if Path::new(path).is_relative() {
            written(&folder.join(path.replace('\\', "/")))
        } else {
            path.to_owned()
        }
    });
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
