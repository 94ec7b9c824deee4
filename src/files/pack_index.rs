//! The index at the front of a pack. These types are the stored form, so their names must not change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PackIndex {
    /// In the order in which they are stored.
    pub files: Vec<PackEntry>,
    #[serde(default)]
    pub font_choices: FontChoices,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PackEntry {
    /// What the project calls it. It is a key, and never a path on a disk.
    pub name: String,
    pub kind: EntryKind,
    /// From the end of the index.
    pub offset: u64,
    pub length: u64,
    pub crc32: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub font: Option<FontCoverage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableReading>,
}

/// In the order in which they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EntryKind {
    Project,
    Blueprint,
    Table,
    Captions,
    Image,
    /// What a page needs of an SVG, since its baker cannot read one.
    Outlines,
    Sound,
    /// One of the project's `fonts`.
    Font,
    /// A font that was installed where the pack was made. It comes after the project's and the bundled one.
    InstalledFont,
    /// A kind that a later release has added.
    #[default]
    #[serde(other)]
    Other,
}

/// What a font file offers, for a reader that fetches only those that it needs.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FontCoverage {
    pub families: Vec<String>,
    /// The first and the last code point of each range, in order.
    pub characters: Vec<[u32; 2]>,
    /// Whether it is a WOFF or WOFF2 file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_compressed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_color: bool,
}

/// What was said of a table when it was packed.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TableReading {
    pub encoding: Option<String>,
    pub languages: Vec<String>,
    pub escapes: Option<bool>,
    pub locale: Option<String>,
}

/// How fonts were chosen where the pack was made. Each system has its own lists, and a browser has none.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FontChoices {
    /// The families that a name such as `serif` stood for, best first.
    pub generic: BTreeMap<String, Vec<String>>,
    /// By a script's four letters, and the language if that has Han forms of its own: `Arab`, `Hani ja`.
    pub fallback: BTreeMap<String, FallbackOrder>,
}

/// The families to try for a letter that a style's font lacks, best first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FallbackOrder {
    /// Among the project's own fonts.
    pub own: Vec<String>,
    pub installed: Vec<String>,
}
