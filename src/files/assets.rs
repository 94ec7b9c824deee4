//! Where the files that a project names come from: the disk, or a host's own reader.

use std::fmt;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::read::{read_bytes, read_limited, refuse_device, unreadable};
use crate::runtime::{Problem, limits};

type HostReader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

/// Reads fonts, images and linked blueprints. It is cheap to clone, and the default reads from the disk.
#[derive(Clone, Default)]
pub(crate) struct Assets {
    host: Option<Arc<HostReader>>,
    number: u64,
}

/// Changes whenever a file on disk does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FileStamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl FileStamp {
    /// None where there is no ordinary file.
    pub fn of(path: &Path) -> Option<Self> {
        let data = path.metadata().ok()?;
        data.is_file().then(|| Self {
            length: data.len(),
            modified: data.modified().ok(),
        })
    }
}

impl Assets {
    pub fn from_host(read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        Self {
            host: Some(Arc::new(read)),
            number: NEXT_NUMBER.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Tells readers apart in the keys of caches. The disk is 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Fails for a device or a pipe, on the disk.
    pub fn refuse_device(&self, path: &Path) -> Result<(), Problem> {
        if self.is_disk() { refuse_device(path) } else { Ok(()) }
    }

    pub fn is_disk(&self) -> bool {
        self.host.is_none()
    }

    /// Reads an image, a font or a sound.
    #[cfg(any(feature = "text", feature = "media"))]
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if let Some(stamp) = self.stamp(path) {
            let within_limit = limits::ASSET_BYTES.check(stamp.length);
            within_limit.map_err(|error| error.in_file(path))?;
        }
        self.read_any_size(path)
    }

    fn read_any_size(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if let Some(read) = &self.host {
            return read(path).map_err(|error| unreadable(path, &error));
        }
        refuse_device(path)?;
        read_bytes(path)
    }

    /// Reads a file that is under the size limit of a project.
    pub fn read_limited(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if self.host.is_none() {
            return read_limited(path);
        }
        let bytes = self.read_any_size(path)?;
        limits::FILE_BYTES
            .check(bytes.len() as u64)
            .map_err(|error| error.in_file(path))?;
        Ok(bytes)
    }

    /// None for a missing file, and for a host's files, which are taken never to change.
    pub fn stamp(&self, path: &Path) -> Option<FileStamp> {
        match self.host {
            Some(_) => None,
            None => FileStamp::of(path),
        }
    }
}

// Hosts may use a project inside `catch_unwind`. A reader keeps no state of ours that a panic could leave broken.
impl UnwindSafe for Assets {}
impl RefUnwindSafe for Assets {}

impl PartialEq for Assets {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.host.is_some() {
            "the host's files"
        } else {
            "the disk"
        })
    }
}
