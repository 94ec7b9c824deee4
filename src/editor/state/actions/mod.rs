//! What the user can do. Each function brings together the parts of the state that one action concerns.

pub(crate) mod adding;
pub(crate) mod applying;
pub(crate) mod arranging;
pub(crate) mod browsing;
pub(crate) mod chosen_files;
mod cue_files;
pub(crate) mod cues;
pub(crate) mod dispatch;
pub(crate) mod edit;
pub(crate) mod exporting;
pub(crate) mod formatting;
mod item_clipboard;
pub(crate) mod item_commands;
pub(crate) mod keeping;
pub(crate) mod keying;
pub(crate) mod library;
pub(crate) mod markers;
pub(crate) mod navigate;
pub(crate) mod reload;
pub(crate) mod saving;
pub(crate) mod session;
pub(crate) mod tables;
pub(crate) mod timing;
pub(crate) mod trying;
pub(crate) mod typing;
pub(crate) mod upkeep;
pub(crate) mod writing;
