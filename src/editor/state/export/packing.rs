//! Exporting the whole project as a pack.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::export::{FileSize, PackJob, TableToPack};
use crate::project::Project;
use crate::runtime::{Problem, ProblemKind, counted};

/// What goes into a pack besides the project.
#[derive(Clone, PartialEq)]
pub(crate) struct PackOrder {
    pub table: Option<TableToPack>,
    /// The text of each subtitle file whose cues are edited and not saved.
    pub edited_captions: HashMap<PathBuf, String>,
}

pub(super) struct ReadyPack {
    pub bytes: Vec<u8>,
    pub summary: String,
    pub warnings: Vec<Problem>,
}

impl PackOrder {
    /// None once it is cancelled.
    pub(super) fn make(&self, project: &Project, cancel: &AtomicBool) -> Result<Option<ReadyPack>, Problem> {
        let job = PackJob {
            project,
            tables: self.table.as_slice(),
            edited_captions: &self.edited_captions,
            cancel,
        };
        let pack = job.run()?;
        if cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let of_fonts = pack
            .font_notes
            .into_iter()
            .map(|note| Problem::warning(ProblemKind::Approximated, note));
        Ok(Some(ReadyPack {
            summary: format!(
                "A pack of {}, {}",
                counted(pack.file_count, "file"),
                FileSize(pack.bytes.len() as u64)
            ),
            warnings: of_fonts.chain(pack.warnings).collect(),
            bytes: pack.bytes,
        }))
    }
}
