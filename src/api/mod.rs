//! What hosts call: Rust, C and the browser.

#[cfg(feature = "capi")]
mod c;
#[cfg(feature = "capi")]
mod c_events;
#[cfg(feature = "render")]
mod painter;
mod parsed;
mod project;
mod table;
#[cfg(any(feature = "web-engine", all(test, feature = "text")))]
mod web;

#[cfg(feature = "render")]
pub use painter::Painter;
pub use parsed::{Fingerprints, Parsed, ParsedGlyph, ParsedNode};
pub use project::Project;
pub use table::Table;
