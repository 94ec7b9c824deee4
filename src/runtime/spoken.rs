//! What follows the voice through a caption. Times count from the start of the word's page.

use std::ops::Range;

use super::{Color, Rect};

/// The times of an effect that plays on one word. Before its start and from its end on, it changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpokenTimes {
    pub outro_start: f64,
    pub end: f64,
}

/// A pill or an underline that glides to each word as it is said.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WordMark {
    pub color: Color,
    /// Of its corners.
    pub radius: f32,
    /// The most seconds that it takes to reach a word, or to fade.
    pub glide: f64,
    /// In the order of the text.
    pub words: Vec<MarkedWord>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MarkedWord {
    /// It is not empty.
    pub glyphs: Range<u32>,
    pub start: f64,
    pub end: f64,
    /// Where the mark rests, from the corner of the first glyph's cell.
    pub area: Rect,
}
