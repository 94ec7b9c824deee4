//! What the editor knows, apart from how it looks.
//!
//! Each type here does one job and guards its own fields. [`Studio`] only bundles them, and whatever concerns several
//! of them is a function in [`actions`].

pub(crate) mod actions;
mod canvas_typing;
mod checker;
mod clipboard;
mod command;
mod dialog;
mod disk;
mod document;
mod export;
mod file_purpose;
mod fonts;
mod footage;
mod host;
mod item_cues;
mod kept_gallery;
mod letter_cache;
mod media_kind;
mod offer;
mod opened_files;
mod preview;
pub(crate) mod problems;
mod router;
mod scene_layout;
mod selection;
mod settings;
mod sound;
mod status;
mod studio;
mod table;
mod template_form;
mod thumbnail_bakes;
pub(crate) mod wording;
mod worker;
mod workspace;

pub(crate) use command::{KeyboardUse, UiCommand};
pub(crate) use dialog::{Dialog, PendingQuestion, TypedPath};
pub(crate) use disk::{FileFollower, Recovery};
#[cfg(test)]
pub(crate) use export::Exporter;
pub(crate) use export::{
    ExportChoices, ExportContent, ExportKind, ExportNotes, ExportProgress, ExportRange, StoredColor,
};
pub(crate) use file_purpose::{Departure, FilePurpose};
pub(crate) use fonts::SharedFonts;
pub(crate) use host::Host;
pub(crate) use item_cues::ItemCues;
pub(crate) use kept_gallery::KeptEntry;
pub(crate) use media_kind::MediaKind;
pub(crate) use offer::Offer;
pub(crate) use opened_files::OpenedFiles;
pub(crate) use preview::{
    EffectStage, GlyphSchedule, ItemBar, ItemBars, LayerBar, Preview, PreviewSource, TimedPage, TimedText,
};
pub(crate) use scene_layout::SceneLayout;
#[cfg(test)]
pub(crate) use selection::Selection;
pub(crate) use selection::{CuePick, Subject, TimeView};
pub(crate) use settings::{TimeUnit, ViewOptions};
pub(crate) use sound::{Speaker, Waveform};
pub(crate) use studio::{OpenBlueprint, Studio};
pub(crate) use template_form::{Logo, TemplateForm, TemplateValues};
pub(crate) use thumbnail_bakes::{ThumbnailBakes, look_demonstration};
pub(crate) use workspace::{Mode, PanelId, PanelRequest};
