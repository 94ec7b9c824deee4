//! What the user chose for an export.

use super::{FileSize, Format, Quality};
use crate::render::RendererKind;
use crate::runtime::Color;

/// Whatever is not given comes from the footage. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ExportSettings {
    pub format: Format,
    /// One frame, at this time.
    pub time: Option<f64>,
    pub start: Option<f64>,
    pub duration: Option<f64>,
    pub fps: Option<f64>,
    /// Multiplies the size.
    pub scale: Option<f64>,
    /// The frame's width and height, in which the canvas is fitted and centred.
    pub size: Option<[u32; 2]>,
    pub background: Option<Color>,
    /// One seamless cycle of the settled text.
    pub looped: bool,
    /// With none, a format that can be lossless is.
    pub quality: Option<Quality>,
    /// Whether a GIF mixes two colours where it has none between them.
    pub dithers: bool,
    /// The quality and then the rate are lowered until the file is no larger.
    pub most_size: Option<FileSize>,
    /// All cores if not given.
    pub threads: Option<usize>,
    pub renderer: RendererKind,
}
