//! The `.ktb` container that every version shares: a magic number, a version, sections and a checksum.

use super::errors::damaged;
use crate::runtime::{self, Problem};

pub(super) const MAGIC: &[u8; 4] = b"\x89KTB";

pub(super) type SectionTag = [u8; 4];
pub(super) const MOTION: SectionTag = *b"MOTN";
pub(super) const LAYOUT: SectionTag = *b"LAYT";
pub(super) const ARTWORK: SectionTag = *b"ARTW";
pub(super) const ITEMS: SectionTag = *b"ITEM";
pub(super) const NEEDS: SectionTag = *b"NEED";

pub(super) struct ContainerWriter {
    bytes: Vec<u8>,
}

impl ContainerWriter {
    /// Room for `image_bytes` is set aside, since a list that doubles as it grows could take twice as much.
    pub fn new(version: u32, image_bytes: usize) -> Self {
        let mut bytes = Vec::with_capacity(image_bytes + image_bytes / 8);
        bytes.extend(MAGIC);
        bytes.extend(version.to_le_bytes());
        Self { bytes }
    }

    /// Adds a section whose content `append` writes at the end of the bytes that it is given.
    pub fn section(&mut self, tag: SectionTag, append: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.extend(tag);
        let length_place = self.bytes.len()..self.bytes.len() + size_of::<u64>();
        self.bytes.extend(0_u64.to_le_bytes());
        append(&mut self.bytes);
        let length = (self.bytes.len() - length_place.end) as u64;
        self.bytes[length_place].copy_from_slice(&length.to_le_bytes());
    }

    pub fn finish(mut self) -> Vec<u8> {
        let checksum = runtime::checksum(&self.bytes);
        self.bytes.extend(checksum.to_le_bytes());
        self.bytes
    }
}

/// The sections that any version knows. Others are skipped.
#[derive(Default)]
pub(super) struct Sections<'a> {
    pub needs: Option<&'a [u8]>,
    pub motion: Option<&'a [u8]>,
    pub layout: Option<&'a [u8]>,
    pub artwork: Option<&'a [u8]>,
    pub items: Option<&'a [u8]>,
}

/// It is read before the checksum, which a later version may compute in another way.
pub(super) fn version_of(bytes: &[u8]) -> Result<u32, Problem> {
    let version = bytes
        .get(MAGIC.len()..)
        .and_then(<[u8]>::first_chunk)
        .ok_or_else(cut_short)?;
    Ok(u32::from_le_bytes(*version))
}

pub(super) fn sections_of(bytes: &[u8]) -> Result<Sections<'_>, Problem> {
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(cut_short)?;
    let mut rest = body.get(MAGIC.len() + size_of::<u32>()..).ok_or_else(cut_short)?;
    if runtime::checksum(body) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum is wrong"));
    }
    let mut sections = Sections::default();
    while !rest.is_empty() {
        let (tag, after_tag) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (length, after_length) = after_tag.split_first_chunk().ok_or_else(cut_short)?;
        let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| cut_short())?;
        let (content, after_content) = after_length.split_at_checked(length).ok_or_else(cut_short)?;
        match *tag {
            NEEDS => sections.needs = Some(content),
            MOTION => sections.motion = Some(content),
            LAYOUT => sections.layout = Some(content),
            ARTWORK => sections.artwork = Some(content),
            ITEMS => sections.items = Some(content),
            _ => {}
        }
        rest = after_content;
    }
    Ok(sections)
}

fn cut_short() -> Problem {
    damaged("it is cut short")
}
