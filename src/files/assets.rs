//! Where the files that a project names come from: the disk, a host's own reader or a pack.

use std::fmt;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::pack::Pack;
use super::read::{read_bytes, read_limited, refuse_device, unreadable};
use super::shared_bytes::SharedBytes;
use crate::runtime::{Problem, ProblemKind, limits};

type HostReader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

/// Reads fonts, images and linked blueprints. It is cheap to clone, and the default reads from the disk.
#[derive(Clone, Default)]
pub(crate) struct Assets {
    source: FileSource,
    shuns_system_fonts: bool,
    number: u64,
}

#[derive(Clone, Default)]
enum FileSource {
    #[default]
    Disk,
    Host(Arc<HostReader>),
    Pack {
        pack: Arc<Pack>,
        /// Files that the user has named beside the pack. No other is read from the disk.
        on_disk: Arc<[PathBuf]>,
    },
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
        Self::default().with_source(FileSource::Host(Arc::new(read)))
    }

    pub fn from_pack(pack: Arc<Pack>) -> Self {
        let on_disk = Arc::default();
        Self::default().with_source(FileSource::Pack { pack, on_disk })
    }

    /// Has a pack read these files from the disk.
    pub fn with_disk_files(&self, paths: &[PathBuf]) -> Self {
        match &self.source {
            FileSource::Pack { pack, .. } => self.with_source(FileSource::Pack {
                pack: pack.clone(),
                on_disk: paths.into(),
            }),
            _ => self.clone(),
        }
    }

    pub fn without_system_fonts(&self) -> Self {
        Self {
            shuns_system_fonts: true,
            ..self.with_source(self.source.clone())
        }
    }

    fn with_source(&self, source: FileSource) -> Self {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        Self {
            source,
            shuns_system_fonts: self.shuns_system_fonts,
            number: NEXT_NUMBER.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Tells readers apart in the keys of caches.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn shuns_system_fonts(&self) -> bool {
        self.shuns_system_fonts
    }

    pub fn pack(&self) -> Option<&Pack> {
        match &self.source {
            FileSource::Pack { pack, .. } => Some(pack),
            _ => None,
        }
    }

    /// Fails for a device or a pipe, on the disk.
    pub fn refuse_device(&self, path: &Path) -> Result<(), Problem> {
        if self.is_disk() { refuse_device(path) } else { Ok(()) }
    }

    pub fn is_disk(&self) -> bool {
        matches!(self.source, FileSource::Disk)
    }

    /// A host is taken to have every file.
    pub fn has(&self, path: &Path) -> bool {
        match &self.source {
            FileSource::Disk => path.exists(),
            FileSource::Host(_) => true,
            FileSource::Pack { pack, .. } => pack.find(path).is_some(),
        }
    }

    /// Reads an image, a font or a sound.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if let Some(stamp) = self.stamp(path) {
            let within_limit = limits::ASSET_BYTES.check(stamp.length);
            within_limit.map_err(|error| error.in_file(path))?;
        }
        self.read_any_size(path)
    }

    /// As [`Self::read`], but a pack's file is not copied.
    pub fn read_shared(&self, path: &Path) -> Result<SharedBytes, Problem> {
        match self.pack().and_then(|pack| pack.find(path)?.content()) {
            Some(content) => Ok(content),
            None => self.read(path).map(SharedBytes::new),
        }
    }

    fn read_any_size(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        match &self.source {
            FileSource::Host(read) => read(path).map_err(|error| unreadable(path, &error)),
            FileSource::Pack { pack, on_disk } if !on_disk.iter().any(|named| named == path) => {
                let message = "the pack has no such file; make the pack again with it";
                let missing = || Problem::error(ProblemKind::MissingFile, message).in_file(path);
                let file = pack.find(path).ok_or_else(missing)?;
                file.ask_for_content();
                file.content().map(|content| content.to_vec()).ok_or_else(missing)
            }
            _ => {
                refuse_device(path)?;
                read_bytes(path)
            }
        }
    }

    /// Reads a file that is under the size limit of a project.
    pub fn read_limited(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        if self.is_disk() {
            return read_limited(path);
        }
        let bytes = self.read_any_size(path)?;
        limits::FILE_BYTES
            .check(bytes.len() as u64)
            .map_err(|error| error.in_file(path))?;
        Ok(bytes)
    }

    /// None for a missing file, and for the files of a host or a pack, which are taken never to change.
    pub fn stamp(&self, path: &Path) -> Option<FileStamp> {
        if self.is_disk() { FileStamp::of(path) } else { None }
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
        f.write_str(match self.source {
            FileSource::Disk => "the disk",
            FileSource::Host(_) => "the host's files",
            FileSource::Pack { .. } => "a pack",
        })
    }
}
