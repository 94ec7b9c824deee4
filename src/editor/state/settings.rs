//! What the editor remembers between runs. The names of the fields are stored, so they must not change.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::export::ExportChoices;
use crate::render::RendererKind;

const MOST_RECENT_FILES: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Settings")]
pub(crate) struct EditorSettings {
    /// Whether the theme is the light one.
    pub light: bool,
    pub export: ExportChoices,
    pub view: ViewOptions,
    /// What draws the viewport and exports.
    #[serde(skip_serializing_if = "is_usual_renderer")]
    pub renderer: RendererKind,
    /// Whether keys and the playhead may fall between frames.
    pub free_time: bool,
    /// Whether the Text panel is closed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hides_text_panel: bool,
    #[serde(skip_serializing_if = "TimeUnit::is_usual")]
    pub time_unit: TimeUnit,
    /// The program to use for video, in place of one that is looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ffmpeg: Option<PathBuf>,
    /// Whether moving, turning or resizing an item sets its keys. It is off in each project that is opened.
    #[serde(skip)]
    pub recording: bool,
    /// The latest first.
    recent: Vec<PathBuf>,
}

/// What times are shown in.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TimeUnit {
    #[default]
    Seconds,
    Frames,
    Timecode,
}

impl TimeUnit {
    fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

fn is_usual_renderer(kind: &RendererKind) -> bool {
    *kind == RendererKind::default()
}

impl EditorSettings {
    /// The projects that were last opened or saved, the latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.recent
    }

    pub(super) fn note_recent(&mut self, path: &Path) {
        self.forget_recent(path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT_FILES);
    }

    pub(super) fn forget_recent(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
    }
}

/// The viewport's guides and overlays.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ViewOptions {
    pub rulers: bool,
    pub grid: bool,
    /// In canvas pixels.
    pub grid_step: f64,
    pub snap: bool,
    pub checkerboard: bool,
    pub safe_area: bool,
    pub baselines: bool,
    pub lines: bool,
    pub clusters: bool,
    pub glyphs: bool,
    pub pivots: bool,
    pub motion_path: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            rulers: true,
            grid: false,
            grid_step: 20.0,
            snap: false,
            checkerboard: true,
            safe_area: false,
            baselines: false,
            lines: false,
            clusters: false,
            glyphs: false,
            pivots: false,
            motion_path: true,
        }
    }
}

impl ViewOptions {
    pub fn snap_step(&self) -> Option<f32> {
        self.snap.then_some(self.grid_step as f32)
    }
}
