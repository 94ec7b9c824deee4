//! The project's life on disk: opening and saving, hot reload and recovery copies.

mod recovery;
mod reload;
mod session;

pub(super) use recovery::{Recovered, Recovery};
pub(super) use reload::{Conflict, Reloader};
pub(super) use session::Leave;
