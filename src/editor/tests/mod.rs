//! The editor as a user drives it, with pointer and keys alone.

mod assets;
mod content;
mod designer;
mod exporting;
mod files;
pub(super) mod harness;
mod item_commands;
mod item_forms;
mod item_gestures;
mod item_keys;
mod item_viewport;
mod library;
mod looks;
mod markers;
mod monkey;
mod motion;
mod preview;
mod renderer;
mod saving;
mod scene;
mod shots;
mod stored;
mod stumbles;
mod tables;
mod text;
mod timeline;
mod typography;
