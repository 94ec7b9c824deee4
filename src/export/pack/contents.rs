//! The files that go into a pack, under names that say nothing of the machine.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::files::{EntryKind, PackedFile, SharedBytes, name_in_pack};
use crate::runtime::Problem;

/// Where a pack has the files that lay outside the project's folder.
const OUTSIDE_FOLDER: &str = "outside";

#[derive(Default)]
pub(super) struct PackContents {
    pub files: Vec<PackedFile>,
    pub warnings: Vec<Problem>,
    /// By the path that each file is read from.
    names: HashMap<PathBuf, String>,
    taken: HashSet<String>,
}

impl PackContents {
    /// Keeps a name free for the file that the project already calls so.
    pub fn reserve(&mut self, path: &Path, written: &str) {
        if let Some(name) = name_in_pack(Path::new(written)) {
            self.taken.insert(name.clone());
            self.names.insert(path.to_owned(), name);
        }
    }

    /// The name of a file that the project names. One from outside its folder keeps only its own name.
    pub fn name_of(&mut self, path: &Path) -> String {
        if let Some(name) = self.names.get(path) {
            return name.clone();
        }
        let name = self.free_name(OUTSIDE_FOLDER, path);
        self.names.insert(path.to_owned(), name.clone());
        name
    }

    /// A name in `folder` that no file has. The file's own name stays, since a style or a PO file may go by it.
    pub fn free_name(&mut self, folder: &str, path: &Path) -> String {
        let file_name = path.file_name().unwrap_or("file".as_ref()).to_string_lossy();
        let mut name = format!("{folder}/{file_name}");
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{folder}/{number}/{file_name}");
        }
        name
    }

    /// Takes `name` if it is free.
    pub fn name_or_another(&mut self, name: String, folder: &str) -> String {
        if self.taken.insert(name.clone()) {
            name
        } else {
            self.free_name(folder, Path::new(&name))
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.entry.name == name)
    }

    pub fn add(&mut self, file: PackedFile) {
        self.taken.insert(file.entry.name.clone());
        self.files.push(file);
    }

    /// A file that cannot be read is left out, with a warning.
    pub fn add_once(&mut self, name: &str, kind: EntryKind, read: impl FnOnce() -> Result<SharedBytes, Problem>) {
        if self.has(name) {
            return;
        }
        match read() {
            Ok(bytes) => self.add(PackedFile::new(name.to_owned(), kind, bytes)),
            Err(error) => {
                let warning = error.reworded(|cause| format!("{cause} (it is left out of the pack)"));
                self.warnings.push(warning.into_warning());
            }
        }
    }
}
