//! Baked files on disk.

use std::path::Path;

use crate::runtime::{Baked, Problem, ProblemKind};

impl Baked {
    /// Reads a `.ktb` or baked `.json` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let bytes = super::read_bytes(path)?;
        if super::starts_as_pack(&bytes) {
            let message = "this is a pack, not a baked file; load it as a project, or bake one of its scenes";
            return Err(Problem::error(ProblemKind::NotBaked, message).in_file(path));
        }
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path))
    }

    /// Writes a `.ktb` or `.json` file, by the path's extension. The old file stays whole until the new one is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        let path = path.as_ref();
        super::write(path, &self.content_for(path)?)
    }

    /// What [`Baked::save`] writes to `path`.
    pub(crate) fn content_for(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        match path.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "ktb" => Ok(self.to_ktb()),
            Some(extension) if extension == "json" => {
                self.check_size_as_text().map_err(|error| error.in_file(path))?;
                Ok(self.to_json().into_bytes())
            }
            _ => {
                let message = "a baked file's name ends in .ktb or .json; change it";
                Err(Problem::error(ProblemKind::UnknownFormat, message).in_file(path))
            }
        }
    }
}
