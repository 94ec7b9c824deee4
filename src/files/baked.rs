//! Baked files on disk.

use std::path::Path;

use crate::runtime::{Baked, Problem};

impl Baked {
    /// Reads a `.ktb` or baked `.json` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        Self::from_bytes(&super::read_bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Writes a `.ktb` or `.json` file, by the path's extension. The old file stays whole until the new one is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        super::write(path.as_ref(), &self.content_for(path.as_ref())?)
    }

    pub(crate) fn content_for(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        match path.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "ktb" => Ok(self.to_ktb()),
            Some(extension) if extension == "json" => Ok(self.to_json().into_bytes()),
            _ => Err(Problem::new("a baked file's name ends in .ktb or .json; change it").in_file(path)),
        }
    }
}
