//! Export: what the user chose, and the threads that rehearse and write it.

mod choices;
mod exporter;
mod forecast;
mod notes;
mod order;
mod packing;
mod pieces;
mod web_element;
mod writing;

pub(crate) use choices::{ExportChoices, ExportKind, ExportRange, StoredColor};
pub(crate) use exporter::{ExportContent, ExportProgress, Exporter};
pub(crate) use notes::ExportNotes;
pub(crate) use order::{ExportOrder, OrderedContent};
pub(crate) use packing::PackOrder;
pub(crate) use writing::ExportOutcome;
