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
        #[cfg(windows)]
        let file = without_verbatim_prefix(&file);
        return file.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let down = file.components().skip(shared);
    let steps: Vec<_> = up.chain(down).map(|step| step.as_os_str().to_string_lossy()).collect();
    steps.join("/")
}

/// Following links on Windows puts `\\?\` before a path, which few other programs can read.
#[cfg(windows)]
fn without_verbatim_prefix(path: &Path) -> PathBuf {
    use std::path::Prefix;

    let mut steps = path.components();
    let Some(Component::Prefix(prefix)) = steps.next() else {
        return path.to_owned();
    };
    let plain = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => format!(r"\\{}\{}", server.display(), share.display()),
        _ => return path.to_owned(),
    };
    let mut plain = PathBuf::from(plain);
    plain.extend(steps);
    plain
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

    #[cfg(windows)]
    #[test]
    fn a_file_on_another_drive_is_written_as_people_write_it() {
        let folder = tempfile::tempdir().unwrap();
        let written = relative(&folder.path().join("a.png"), Path::new(r"B:\project"));
        assert_eq!(&written[1..3], r":\", "{written}");
        assert!(Path::new(&written).parent().unwrap().is_dir());
        let shared = without_verbatim_prefix(Path::new(r"\\?\UNC\studio\art\a.png"));
        assert_eq!(shared.to_str(), Some(r"\\studio\art\a.png"));
    }
}
