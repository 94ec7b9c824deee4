//! Reading files as people save them, and writing them so that nothing is lost.

mod assets;
mod atomic;
mod baked;
mod encoding;
mod json;
mod json_text;
pub(crate) mod on_demand;
mod pack;
mod pack_index;
mod position;
mod read;
mod shared_bytes;
mod temporary;
#[cfg(feature = "watch")]
mod watch;

pub(crate) use assets::{Assets, FileStamp};
#[cfg(feature = "export")]
pub(crate) use atomic::ensure_not_input;
pub(crate) use atomic::{AtomicFile, back_up, write, write_error};
pub(crate) use encoding::{DecodedText, decode_text, decode_unicode, encoding_named, nul_error, with_line_feeds};
pub(crate) use json::JsonFile;
pub(crate) use json_text::{JsonLayout, json_text};
pub(crate) use on_demand::{IN_BROWSER, IS_SMALL_BAKER};
pub(crate) use pack::{
    PACK_EXTENSION, Pack, PackedFile, ProjectBytes, has_pack_extension, name_in_pack, pack_bytes, starts_as_pack,
};
pub(crate) use pack_index::{EntryKind, FallbackOrder, FontChoices, FontCoverage, TableReading};
pub(crate) use position::TextPosition;
#[cfg(feature = "media")]
pub(crate) use read::open_ordinary;
pub(crate) use read::{name_file, open, read_bytes, read_limited, read_stream, read_unicode};
pub(crate) use shared_bytes::SharedBytes;
#[cfg(feature = "cli")]
pub(crate) use temporary::exit_without_temporary_files;
#[cfg(feature = "watch")]
pub(crate) use watch::{FollowedFiles, Watcher};
