//! What the editor is told about the machine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::sound::SpeakerOpener;

/// The editor's surroundings, which tests replace.
#[derive(Clone)]
pub(crate) struct Host {
    pub recovery_folder: Option<PathBuf>,
    /// Where the user's own blueprints and looks are kept.
    pub gallery_folder: Option<PathBuf>,
    /// Where an unsaved project's paths start.
    pub start_folder: PathBuf,
    /// Whether to try the system's file dialogs before asking for a typed path.
    pub native_dialogs: bool,
    /// Shows a file in the system's file manager, or says why it cannot.
    pub show_file: fn(&Path) -> Result<(), String>,
    pub open_speaker: SpeakerOpener,
    /// How long a frame waits for a bake, or for a frame of video, before it goes on with the last one.
    pub bake_timeout: Duration,
    /// How long a frame waits for the project to be checked.
    pub check_timeout: Duration,
    /// Whether each frame also waits for thumbnails and looks at the files itself, so that no thread's speed shows.
    pub is_lockstep: bool,
}
