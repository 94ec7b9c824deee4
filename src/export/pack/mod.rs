//! Making a pack of a project, and a folder of files from a pack.

mod contents;
mod rehearsal;
#[cfg(feature = "editor")]
mod unpacking;
mod writing;

#[cfg(feature = "editor")]
pub(crate) use unpacking::{folder_for_unpacking, unpack};
pub(crate) use writing::{FinishedPack, PackJob, TableToPack};
