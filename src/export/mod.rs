//! Footage to files: pictures, video, sound, Lottie and HTML.

#[cfg(any(feature = "cli", feature = "editor"))]
mod captions;
mod clip_readers;
mod failure;
mod fitting;
mod footage;
mod format;
mod formats;
mod fraction;
mod frame;
mod frame_times;
mod job;
mod mix;
mod output;
#[cfg(any(feature = "cli", feature = "editor"))]
mod pack;
mod patch;
mod plan;
mod planning;
mod quality;
mod run;
#[cfg(any(feature = "cli", feature = "editor"))]
mod scene;
mod settings;
#[cfg(all(test, feature = "text"))]
pub(crate) mod tests;
#[cfg(feature = "editor")]
mod web_files;

#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use captions::CaptionTrack;
pub(crate) use failure::ExportFailure;
pub(crate) use footage::{Footage, FootageInfo, FrameSource};
pub(crate) use format::Format;
pub(crate) use formats::Holds;
#[cfg(feature = "editor")]
pub(crate) use formats::{Loss, Playing};
pub(crate) use job::ExportJob;
pub(crate) use output::Output;
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use pack::{FinishedPack, PackJob, TableToPack};
#[cfg(feature = "editor")]
pub(crate) use pack::{folder_for_unpacking, unpack};
#[cfg(feature = "editor")]
pub(crate) use plan::ExportPlan;
#[cfg(any(feature = "editor", test))]
pub(crate) use planning::plan_export;
pub(crate) use quality::{FileSize, Quality};
pub(crate) use run::cores;
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use scene::{SceneExport, SceneSources};
pub(crate) use settings::ExportSettings;
#[cfg(feature = "editor")]
pub(crate) use web_files::WebElement;
