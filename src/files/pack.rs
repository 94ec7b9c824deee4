//! Packs: a project and the files that it names, as one file.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path};

use super::on_demand::{self, IN_BROWSER, Need};
use super::pack_index::{EntryKind, FontChoices, PackEntry, PackIndex};
use super::read::{open, read_stream, read_to_end};
use super::shared_bytes::SharedBytes;
use crate::runtime::{Problem, ProblemKind, checksum, limits};

pub(crate) const PACK_EXTENSION: &str = "ktp";
/// A transfer that takes the file for text changes these, and so shows at once.
const MAGIC: [u8; 8] = *b"\x89KTP\r\n\x1a\n";
const VERSION: u32 = 1;
/// The magic number, the version, and the index's length and checksum.
const HEADER_BYTES: usize = 20;

/// A pack that has been checked. Its files stay where they are in its bytes.
pub(crate) struct Pack {
    files: Vec<PackedFile>,
    positions: HashMap<String, usize>,
    pub font_choices: FontChoices,
}

#[derive(Clone)]
pub(crate) struct PackedFile {
    pub entry: PackEntry,
    /// Empty for a font that a page has left on the server. [`Self::content`] serves for those too.
    pub bytes: SharedBytes,
    /// Where such a font starts in the pack.
    remote_start: Option<u64>,
}

/// What a file that should hold a project has in it.
pub(crate) enum ProjectBytes {
    Text(Vec<u8>),
    Pack(Vec<u8>),
}

impl ProjectBytes {
    /// The file is opened once, since it may be a pipe.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let mut file = open(path)?;
        let head = read_to_end(file.by_ref().take(MAGIC.len() as u64), path)?;
        let is_pack = starts_as_pack(&head) || has_pack_extension(path);
        if !is_pack && let Ok(metadata) = file.metadata() {
            limits::FILE_BYTES
                .check(metadata.len())
                .map_err(|error| error.in_file(path))?;
        }
        let whole = head.as_slice().chain(file);
        match (is_pack, starts_as_pack(&head)) {
            (true, true) => read_to_end(whole, path).map(Self::Pack),
            (true, false) => Ok(Self::Pack(head)),
            (false, _) => read_stream(whole, path).map(Self::Text),
        }
    }
}

pub(crate) fn has_pack_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(PACK_EXTENSION))
}

pub(crate) fn starts_as_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..4])
}

/// A path as a pack names it, with `/` and no `.`. None for one that is absolute on any system, or holds a `..`.
pub(crate) fn name_in_pack(path: &Path) -> Option<String> {
    let written = path.to_string_lossy().replace('\\', "/");
    let mut steps = Vec::new();
    for step in Path::new(&written).components() {
        match step {
            Component::Normal(step) => steps.push(step.to_str()?),
            Component::CurDir => {}
            _ => return None,
        }
    }
    let first = steps.first()?;
    (!first.ends_with(':') && *first != "~").then(|| steps.join("/"))
}

fn damaged(what: &str) -> Problem {
    let message = format!("this pack is damaged ({what}); copy or make it again");
    Problem::error(ProblemKind::Damaged, message)
}

fn cut_short() -> Problem {
    Problem::error(ProblemKind::Damaged, "this pack is cut short; copy or make it again")
}

impl Pack {
    /// Checks every file in it. A page may stop reading where the fonts start, and fetch those as they are needed.
    pub fn from_bytes(bytes: SharedBytes) -> Result<Self, Problem> {
        let (index, body_start) = read_index(&bytes)?;
        let mut pack = Self {
            files: Vec::new(),
            positions: HashMap::new(),
            font_choices: index.font_choices,
        };
        let mut at = body_start;
        for entry in index.files {
            if IN_BROWSER && at == bytes.len() && entry.font.is_some() {
                pack.add(PackedFile {
                    remote_start: Some(entry.offset.saturating_add(body_start as u64)),
                    entry,
                    bytes: SharedBytes::new([]),
                });
                continue;
            }
            // Files that overlapped could make a small pack take any time to check.
            if entry.offset != (at - body_start) as u64 {
                return Err(damaged("its files are out of place"));
            }
            let end = usize::try_from(entry.length)
                .ok()
                .and_then(|length| at.checked_add(length));
            let content = end.and_then(|end| bytes.part(at..end)).ok_or_else(cut_short)?;
            if checksum(&content) != entry.crc32 {
                return Err(damaged(&format!("{:?} does not match its checksum", entry.name)));
            }
            at += content.len();
            pack.add(PackedFile {
                entry,
                bytes: content,
                remote_start: None,
            });
        }
        if at != bytes.len() {
            return Err(damaged("more follows its last file"));
        }
        Ok(pack)
    }

    fn add(&mut self, file: PackedFile) {
        self.positions.insert(file.entry.name.clone(), self.files.len());
        self.files.push(file);
    }

    pub fn project(&self) -> Result<&PackedFile, Problem> {
        let found = self.of_kind(EntryKind::Project).next();
        found.ok_or_else(|| damaged("it holds no project"))
    }

    pub fn files(&self) -> &[PackedFile] {
        &self.files
    }

    pub fn of_kind(&self, kind: EntryKind) -> impl Iterator<Item = &PackedFile> {
        self.files.iter().filter(move |file| file.entry.kind == kind)
    }

    pub fn find(&self, path: &Path) -> Option<&PackedFile> {
        let position = self.positions.get(&name_in_pack(path)?)?;
        Some(&self.files[*position])
    }

    /// A table by its name, or by its file's name alone where no other has that.
    pub fn table(&self, path: &Path) -> Option<&PackedFile> {
        if let Some(named) = self.find(path) {
            return Some(named);
        }
        let has_file_name = |file: &&PackedFile| Path::new(&file.entry.name).file_name() == Some(path.as_os_str());
        let mut namesakes = self.of_kind(EntryKind::Table).filter(has_file_name);
        let first = namesakes.next()?;
        namesakes.next().is_none().then_some(first)
    }
}

/// The index, and where it ends.
fn read_index(bytes: &[u8]) -> Result<(PackIndex, usize), Problem> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        if starts_as_pack(bytes) {
            return Err(damaged("its line endings were changed, as if it were text"));
        }
        let message = "this is not a Kinetype pack; give a .ktp file that Kinetype has written";
        return Err(Problem::error(ProblemKind::WrongFile, message));
    }
    let number_at = |at: usize| {
        let digits = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<u32, Problem>(u32::from_le_bytes(*digits))
    };
    let version = number_at(MAGIC.len())?;
    if version > VERSION {
        let message =
            format!("this pack's version {version} is newer than this Kinetype reads ({VERSION}); update Kinetype");
        return Err(Problem::error(ProblemKind::NewerVersion, message));
    }
    let length = number_at(MAGIC.len() + 4)? as usize;
    let index_checksum = number_at(MAGIC.len() + 8)?;
    let text = bytes[HEADER_BYTES..].get(..length).ok_or_else(cut_short)?;
    limits::FILE_BYTES.check(length as u64)?;
    if version == 0 || checksum(text) != index_checksum {
        return Err(damaged("its index does not match its checksum"));
    }
    let index = serde_json::from_slice(text).map_err(|_| damaged("its index cannot be read"))?;
    Ok((index, HEADER_BYTES + length))
}

/// The bytes of a pack. Each entry's place and checksum are filled in here.
pub(crate) fn pack_bytes(files: &[PackedFile], font_choices: FontChoices) -> Vec<u8> {
    let mut in_order: Vec<&PackedFile> = files.iter().collect();
    in_order.sort_by_key(|file| (file.entry.kind, &file.entry.name));
    let mut index = PackIndex {
        files: Vec::new(),
        font_choices,
    };
    let mut offset = 0;
    for file in &in_order {
        let length = file.bytes.len() as u64;
        index.files.push(PackEntry {
            offset,
            length,
            crc32: checksum(&file.bytes),
            ..file.entry.clone()
        });
        offset += length;
    }
    let text = serde_json::to_vec(&index).expect("an index has only text and whole numbers");
    let mut bytes = Vec::with_capacity(HEADER_BYTES + text.len() + offset as usize);
    bytes.extend(MAGIC);
    for number in [VERSION, text.len() as u32, checksum(&text)] {
        bytes.extend(number.to_le_bytes());
    }
    bytes.extend(text);
    for file in in_order {
        bytes.extend_from_slice(&file.bytes);
    }
    bytes
}

impl PackedFile {
    pub fn new(name: String, kind: EntryKind, bytes: SharedBytes) -> Self {
        let entry = PackEntry {
            name,
            kind,
            ..PackEntry::default()
        };
        Self {
            entry,
            bytes,
            remote_start: None,
        }
    }

    /// None for a font that a page has not fetched yet.
    pub fn content(&self) -> Option<SharedBytes> {
        if IN_BROWSER && self.remote_start.is_some() {
            return on_demand::supplied(&self.key());
        }
        Some(self.bytes.clone())
    }

    /// Has a page fetch it, if it has not yet.
    pub fn ask_for_content(&self) {
        if IN_BROWSER && let Some(start) = self.remote_start {
            let PackEntry { length, crc32, .. } = self.entry;
            on_demand::require(&self.key(), || Need::PartOfPack { start, length, crc32 });
        }
    }

    /// Packs that hold the same font share one copy.
    fn key(&self) -> String {
        format!("{} {} {}", self.entry.name, self.entry.length, self.entry.crc32)
    }
}
