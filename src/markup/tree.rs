//! The render tree. It is a flat list in document order, so that no depth of nesting needs recursion.

use std::ops::Range;

use super::{TagAttribute, TextWarnings, WrittenCount};
use crate::runtime::{Attributes, Color, DisplayTag, Glyphs};

#[derive(Debug, Default)]
pub(crate) struct ParsedText {
    pub glyphs: Glyphs,
    /// Each node comes before its children.
    pub nodes: Vec<TreeNode>,
    pub marks: Vec<Mark>,
    /// The glyphs of each argument's value, in order.
    pub arguments: Vec<Range<usize>>,
    /// In order.
    pub counts: Vec<WrittenCount>,
    pub display: Vec<DisplayTag>,
    pub warnings: TextWarnings,
}

#[derive(Debug)]
pub(crate) struct TreeNode {
    pub kind: NodeKind,
    /// How many nodes are around it.
    pub depth: usize,
    pub glyphs: Range<usize>,
    /// The bytes of the opening tag in the source.
    pub span: Range<usize>,
    /// In lower case; none for text.
    pub tag: Option<String>,
    pub attributes: Vec<TagAttribute>,
    pub stylings: Vec<Styling>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum NodeKind {
    Text,
    Style,
    /// With the name of its effect.
    Animation(String),
    /// With the name of its image, if it is a known one.
    Decorator(Option<String>),
}

/// One change that a tag makes to the text inside it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Styling {
    Bold,
    Italic,
    Underline,
    Strike,
    Color(Color),
    Size(SizeChange),
    Font(String),
    Speed(f64),
    /// A name from the project's `styles`.
    Named(String),
    Weight(u16),
    /// The colour of a highlighter.
    Plate(Color),
    /// The name of a look, or of one of the project's styles.
    Look(String),
    Script(ScriptPosition),
    /// With its name.
    Link(String),
    /// What is written above the text.
    Reading(String),
}

/// Where smaller letters stand beside the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScriptPosition {
    Below,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SizeChange {
    /// To this many pixels.
    Set(f64),
    Multiply(f64),
    /// By this many pixels.
    Add(f64),
}

/// A tag between two glyphs.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// The glyph after it.
    pub glyph: usize,
    pub kind: MarkKind,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MarkKind {
    Pause(f64),
    /// With its name and its other attributes.
    Event(String, Attributes),
    Wait,
    Page,
    At(f64),
    /// With one of the project's sounds, or a file.
    Sound(String),
}
