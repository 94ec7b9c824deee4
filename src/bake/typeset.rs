//! What the baker asks of whatever lays text out.

use std::path::PathBuf;
use std::sync::Arc;

use crate::project::{ResolvedCanvas, ResolvedStyle};
use crate::runtime::{Artwork, Glyphs, Layout, Problem};

/// Shapes and lays out a scene's text. The baker keeps the result until the request changes.
pub(crate) trait Typesetter: Send {
    fn typeset(&mut self, request: &TypesetRequest<'_>) -> Result<Typeset, Problem>;

    /// Drops what was read from font and image files, since they have changed.
    fn forget_files(&mut self);
}

pub(crate) struct TypesetRequest<'a> {
    pub glyphs: &'a Glyphs,
    /// The first is the scene's own, and gives the paragraph fields: alignment, padding, wrap, direction and overflow.
    pub styles: &'a [ResolvedStyle],
    /// Each glyph's index into `styles`.
    pub glyph_styles: &'a [u32],
    /// The glyphs that are images, in order, with their files. Any other U+FFFC is an empty glyph.
    pub images: &'a [(u32, PathBuf)],
    /// The glyphs before which a `<page/>` stands, in rising order; none is 0 or the glyph count.
    pub page_breaks: &'a [u32],
    pub canvas: ResolvedCanvas,
    /// A language code such as `pt-BR`, for font fallback and `case`.
    pub locale: Option<&'a str>,
    /// The project's font files.
    pub fonts: &'a [PathBuf],
}

#[derive(Clone, Debug)]
pub(crate) struct Typeset {
    pub layout: Arc<Layout>,
    pub artwork: Arc<Artwork>,
    /// What `overflow: shrink` multiplied the sizes by; else 1.
    pub shrink: f32,
    /// Whether some text lies outside the canvas less its padding.
    pub overflows: bool,
    /// Missing fonts, letters and images, each by name.
    pub warnings: Vec<Problem>,
}
