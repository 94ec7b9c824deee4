//! Fonts, shaping and layout.
//!
//! This uses the parts of cosmic-text (fontdb, HarfRust, skrifa and its fallback lists) and not its `Buffer`, which
//! takes quadratic time over many spans, shapes word by word, breaks Thai in mid-word and prefers text fonts for emoji.

mod breaks;
mod case;
mod color_glyph;
mod faces;
mod fallback;
mod figures;
mod font;
mod images;
mod lines;
mod outline;
mod place;
mod shape;
mod shaper;
#[cfg(test)]
pub(crate) mod tests;

#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use faces::family_of;
#[cfg(feature = "editor")]
pub(crate) use faces::{BUNDLED_FILES, DEFAULT_FAMILY, family_names};
#[cfg(any(feature = "editor", test))]
pub(crate) use fallback::fallback_font_for;
pub(crate) use shaper::Shaper;

use crate::runtime::Problem;

/// Reads a font or an image. A device or a pipe might never end.
fn read_asset(path: &std::path::Path) -> Result<Vec<u8>, Problem> {
    if path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir()) {
        return Err(Problem::new("this is not an ordinary file; name one").in_file(path));
    }
    crate::files::read_bytes(path)
}
