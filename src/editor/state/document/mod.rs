//! The open project, its undo steps and whether it is saved.

mod known_cues;
mod known_files;
mod open_project;
mod save_plan;
mod transaction;

pub(crate) use known_cues::{CueSave, KnownCues, file_holds};
pub(crate) use known_files::KnownFiles;
pub(crate) use open_project::OpenProject;
