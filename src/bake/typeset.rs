//! What the baker asks of whatever lays text out.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::files::Assets;
use crate::markup::WrittenCount;
use crate::project::{ResolvedCanvas, ResolvedStyle, Sizing};
use crate::runtime::{Artwork, Glyphs, Layout, PathStep, Point, Problem, Rect};

/// Shapes and lays out a scene's text. The baker keeps the result until the request changes.
pub(crate) trait Typesetter: Send + Sync {
    fn typeset(&mut self, request: &TypesetRequest<'_>) -> Result<Typeset, Problem>;

    /// Lays a shape or a picture out as one glyph, whose cell is its box.
    fn typeset_figure(&mut self, request: &FigureRequest<'_>) -> Result<Typeset, Problem>;

    /// Reads its fonts and images again when they are next needed.
    fn forget_files(&mut self);
}

/// Its serial form is the layout's cache key, so a new field is part of that by itself.
#[derive(Serialize)]
pub(crate) struct TypesetRequest<'a> {
    #[serde(serialize_with = "text_alone")]
    pub glyphs: &'a Glyphs,
    /// The first is the scene's own, and gives the paragraph fields: alignment, padding, wrap, direction and overflow.
    pub styles: &'a [ResolvedStyle],
    /// Each glyph's index into `styles`.
    pub glyph_styles: &'a [u32],
    /// In order of their glyphs. Any other U+FFFC is an empty glyph.
    pub images: &'a [InlineImage],
    pub fill_images: &'a [FillImage],
    /// The glyphs before which a `<page/>` stands, in rising order; none is 0 or the glyph count.
    pub page_breaks: &'a [u32],
    /// The glyphs of each argument, in order. Their direction is their own, and does not change the text around them.
    pub arguments: &'a [Range<usize>],
    pub typography: &'a Typography,
    pub canvas: ResolvedCanvas,
    /// The width and height of the box to lay it out in, whose corner is the origin.
    pub size: Point,
    /// A language code such as `pt-BR`, for font fallback and `case`.
    pub locale: Option<&'a str>,
    /// The project's font files.
    #[serde(serialize_with = "paths_as_bytes")]
    pub fonts: &'a [PathBuf],
    /// What reads those files.
    #[serde(serialize_with = "reader_number")]
    pub assets: &'a Assets,
}

/// What a text's tags and effects ask for besides styles. Most texts ask for none of it.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Typography {
    /// How many pixels each glyph stands above its line's baseline. Those past its end stand on it.
    pub rises: Vec<f32>,
    /// In order of their glyphs, of which they share none.
    pub readings: Vec<Reading>,
    /// In order of their glyphs.
    pub counts: Vec<WrittenCount>,
    pub changes: LetterChanges,
}

/// What a text's motion does to its letters. It adds figures to the artwork, and changes nothing in the layout.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct LetterChanges {
    /// Whether each glyph is ever scrambled. Empty if none is.
    pub scrambled: Vec<bool>,
    pub seed: u32,
    /// Whether each glyph's weight ever changes. Empty if none does.
    pub weighted: Vec<bool>,
    /// The `weight` channel stays between these.
    pub lightest: i16,
    pub heaviest: i16,
}

/// What is written above a word.
#[derive(Clone, Serialize)]
pub(crate) struct Reading {
    /// They are in one paragraph, and neither start nor end with a space.
    pub glyphs: Range<usize>,
    /// One line.
    pub text: String,
}

/// Its serial form is its cache key.
#[derive(Serialize)]
pub(crate) struct FigureRequest<'a> {
    pub figure: &'a Figure<'a>,
    /// The width and height of its box.
    pub size: Point,
    pub style: &'a ResolvedStyle,
    pub fill_images: &'a [FillImage],
    /// A wipe crosses it in the direction of this language, unless its style gives one.
    pub locale: Option<&'a str>,
    pub canvas: ResolvedCanvas,
    #[serde(serialize_with = "reader_number")]
    pub assets: &'a Assets,
}

/// What an item that is no text shows.
#[derive(Serialize)]
pub(crate) enum Figure<'a> {
    Rect {
        radius: f64,
    },
    Ellipse,
    /// The `d` of an SVG path.
    Path(&'a str),
    Image {
        #[serde(serialize_with = "path_as_bytes")]
        path: PathBuf,
        sizing: Sizing,
        /// How many images the project has, which share the memory.
        image_count: usize,
    },
    /// Where in its box a video's pictures lie.
    Video(Rect),
    /// The box of a scene, a sound or captions.
    Empty,
}

/// An image that some style's fill names.
#[derive(Serialize)]
pub(crate) struct FillImage {
    pub name: String,
    #[serde(serialize_with = "path_as_bytes")]
    pub path: PathBuf,
}

/// A glyph that is an image.
#[derive(Serialize)]
pub(crate) struct InlineImage {
    pub glyph: usize,
    #[serde(serialize_with = "path_as_bytes")]
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct Typeset {
    pub layout: Arc<Layout>,
    pub artwork: Arc<Artwork>,
    /// What `overflow: shrink` multiplied the sizes by; else 1.
    pub shrink: f32,
    /// Whether some text lies outside its box less its padding.
    pub overflows: bool,
    /// Missing fonts, letters and images, each by name.
    pub warnings: Vec<Problem>,
    pub style_faults: Vec<StyleFault>,
}

/// A value in a style that cannot be used. The baker knows which level of the project gave it.
#[derive(Clone, Debug)]
pub(crate) struct StyleFault {
    /// Into the request's `styles`.
    pub style: usize,
    /// The field's name in a file.
    pub field: &'static str,
    /// The way on from that field.
    pub step: PathStep,
    pub problem: Problem,
}

impl TypesetRequest<'_> {
    pub fn style_of(&self, glyph: usize) -> &ResolvedStyle {
        &self.styles[self.glyph_styles[glyph] as usize]
    }

    /// How many pixels a glyph stands above its line's baseline.
    pub fn rise_of(&self, glyph: usize) -> f32 {
        self.typography.rises.get(glyph).copied().unwrap_or(0.0)
    }
}

/// All else about the glyphs follows from their text.
fn text_alone<S: Serializer>(glyphs: &Glyphs, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&glyphs.text)
}

fn reader_number<S: Serializer>(assets: &Assets, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(assets.number())
}

/// A path's own serial form fails where it is not Unicode.
fn path_as_bytes<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(path.as_os_str().as_encoded_bytes())
}

fn paths_as_bytes<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.as_os_str().as_encoded_bytes()))
}
