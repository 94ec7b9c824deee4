//! One export, as its thread is told of it.

use std::path::PathBuf;
use std::sync::Arc;

use super::choices::ExportKind;
use super::packing::PackOrder;
use crate::content::TableOptions;
use crate::editor::state::fonts::SharedFonts;
use crate::export::ExportSettings;
use crate::project::{Project, Scene};

/// A snapshot of all that an export reads, so that editing can go on.
#[derive(Clone, PartialEq)]
pub(crate) struct ExportOrder {
    pub project: Arc<Project>,
    /// The selected scene, or what stands in for it.
    pub scene: Scene,
    pub scene_index: usize,
    pub content: OrderedContent,
    /// The language on show.
    pub locale: Option<String>,
    pub all_languages: bool,
    /// Whether it is several files.
    pub fills_folder: bool,
    pub fonts: SharedFonts,
    pub kind: ExportKind,
    /// None for a baked file.
    pub picture: Option<ExportSettings>,
    pub motion_only: bool,
    /// Given for a pack or a web element with live text. A pack holds the whole project whatever the content is.
    pub pack: Option<PackOrder>,
    /// The file, or the folder of several.
    pub path: PathBuf,
    /// Files that must not be written over.
    pub inputs: Vec<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum OrderedContent {
    Scene,
    AllScenes,
    Rows { table: PathBuf, options: TableOptions },
    Captions { subtitles: PathBuf },
}
