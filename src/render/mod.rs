//! Baked artwork and glyph states to pixels.
