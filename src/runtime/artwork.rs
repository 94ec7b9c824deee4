//! What each glyph looks like: outlines, images and paints.

use serde::{Deserialize, Serialize};

use super::Color;

/// The artwork section of a baked scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Artwork {
    pub background: Color,
}

impl Artwork {
    /// Whether data from a file can be drawn with no further checks.
    pub fn is_consistent(&self, _glyph_count: usize) -> bool {
        true
    }
}
