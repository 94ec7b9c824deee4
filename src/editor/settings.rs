//! What the editor remembers between runs, and what it is told about the machine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::exporting::ExportChoices;
use super::viewport::ViewOptions;

const MOST_RECENT_FILES: usize = 8;

/// The editor's surroundings, which tests replace.
#[derive(Clone)]
pub(super) struct Host {
    pub recovery_folder: Option<PathBuf>,
    /// Where an unsaved project's paths start.
    pub start_folder: PathBuf,
    /// Whether to try the system's file dialogs before asking for a typed path.
    pub native_dialogs: bool,
    /// How long a frame waits for a bake before it goes on with the last one.
    pub patience: Duration,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub light: bool,
    pub export: ExportChoices,
    pub view: ViewOptions,
    /// Whether keys and the playhead may fall between frames.
    pub free_time: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

impl Settings {
    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT_FILES);
    }
}
