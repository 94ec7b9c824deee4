//! Writing a pack out as a folder that can be edited.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::content::file_stems::{TakenStems, file_stem};
use crate::files::{self, EntryKind, name_in_pack};
use crate::project::{self, Project};
use crate::runtime::{Problem, ProblemKind};

/// Makes up the names of the files. Those that a pack gives could lead anywhere.
#[derive(Default)]
struct SafeNames {
    by_name_in_pack: HashMap<String, String>,
    taken: TakenStems,
}

impl SafeNames {
    fn of(&mut self, written: &str, kind: EntryKind) -> String {
        let key = name_in_pack(Path::new(written)).unwrap_or_else(|| written.to_owned());
        if let Some(known) = self.by_name_in_pack.get(&key) {
            return known.clone();
        }
        let folder = match kind {
            EntryKind::Blueprint => "blueprints",
            EntryKind::Table => "tables",
            EntryKind::Captions => "captions",
            EntryKind::Image => "images",
            EntryKind::Sound => "sounds",
            EntryKind::Font | EntryKind::InstalledFont => "fonts",
            EntryKind::Project | EntryKind::Outlines | EntryKind::Other => "files",
        };
        let own_name = key.rsplit(['/', '\\']).find(|step| !step.is_empty()).unwrap_or("file");
        let file_name = file_stem(own_name, false);
        let path = if self.taken.has_twin_of(own_name) {
            format!("{folder}/{}/{file_name}", self.by_name_in_pack.len())
        } else {
            format!("{folder}/{file_name}")
        };
        self.by_name_in_pack.insert(key, path.clone());
        path
    }
}

fn stem_of(pack: &Path) -> String {
    pack.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A folder beside a pack that does not exist yet.
pub(crate) fn folder_for_unpacking(pack: &Path) -> PathBuf {
    let stem = stem_of(pack);
    let mut folder = pack.with_file_name(format!("{stem}-unpacked"));
    let mut number = 1;
    while folder.symlink_metadata().is_ok() {
        number += 1;
        folder.set_file_name(format!("{stem}-unpacked-{number}"));
    }
    folder
}

/// Writes all that a pack holds into a new folder, and gives the project's file. Installed fonts become its own.
pub(crate) fn unpack(pack_file: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let mut project: Project = project::load(pack_file)?.project;
    let assets = project.assets.clone();
    let Some(pack) = assets.pack() else {
        return Err(
            Problem::error(ProblemKind::WrongFile, "this is no longer a pack; open it again").in_file(pack_file),
        );
    };
    let mut names = SafeNames::default();
    project.replace_paths(|written, kind| names.of(written, kind));
    std::fs::create_dir(folder).map_err(|error| files::write_error(folder, &error))?;
    let is_named = |kind: EntryKind| !matches!(kind, EntryKind::Project | EntryKind::Outlines);
    for file in pack.files().iter().filter(|file| is_named(file.entry.kind)) {
        let name = names.of(&file.entry.name, file.entry.kind);
        let path = folder.join(&name);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| files::write_error(parent, &error))?;
        files::write(&path, &file.bytes)?;
        if file.entry.kind == EntryKind::InstalledFont {
            project.fonts.push(name);
        }
    }
    let path = folder.join(format!("{}.kinetype.json", stem_of(pack_file)));
    files::write(&path, project.to_text().as_bytes())?;
    Ok(path)
}
