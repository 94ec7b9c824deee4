//! Footage to files: pictures, video, Lottie and HTML.

#[cfg(any(feature = "cli", feature = "editor"))]
mod captions;
mod failure;
mod footage;
mod format;
mod formats;
mod fraction;
mod frame;
mod frame_times;
mod job;
mod output;
mod plan;
mod planning;
mod run;
mod settings;
#[cfg(all(test, feature = "text"))]
pub(crate) mod tests;

#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use captions::CaptionTrack;
pub(crate) use failure::ExportFailure;
pub(crate) use footage::{Footage, FootageInfo, FrameSource};
pub(crate) use format::Format;
#[cfg(feature = "editor")]
pub(crate) use formats::Playing;
pub(crate) use job::ExportJob;
pub(crate) use output::Output;
#[cfg(feature = "editor")]
pub(crate) use plan::ExportPlan;
#[cfg(any(feature = "editor", test))]
pub(crate) use planning::plan_export;
pub(crate) use run::cores;
pub(crate) use settings::ExportSettings;
