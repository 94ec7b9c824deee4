//! The limits on one text hold for all of a scene's items together.

use super::part::Part;
use crate::bake::memory::{ImageTally, MemoryTally};
use crate::runtime::{Problem, limits};

/// What one part counts for.
#[derive(Clone, Copy)]
pub(super) struct PartSize {
    glyphs: u64,
    glyph_layers: u64,
    motion_bytes: usize,
    pub has_images: bool,
}

#[derive(Default)]
pub(super) struct ShotTally {
    glyphs: u64,
    glyph_layers: u64,
    motion: MemoryTally,
    pub images: ImageTally,
}

impl PartSize {
    pub fn of(part: &Part) -> Self {
        Self {
            glyphs: part.motion.glyphs.len() as u64,
            glyph_layers: part.glyph_layers,
            motion_bytes: part.memory.bytes(),
            has_images: part
                .typeset
                .as_ref()
                .is_some_and(|typeset| !typeset.artwork.images.is_empty()),
        }
    }
}

impl ShotTally {
    pub fn add(&mut self, size: PartSize) -> Result<(), Problem> {
        self.glyphs += size.glyphs;
        self.glyph_layers += size.glyph_layers;
        limits::GLYPHS.check(self.glyphs)?;
        limits::GLYPH_LAYERS.check(self.glyph_layers)?;
        self.motion.add(size.motion_bytes)
    }
}
