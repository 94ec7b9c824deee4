//! The markups that the texts of cues are written in.

use std::sync::Arc;

use super::style_sheet::StyleSheet;
use crate::runtime::Color;

/// What could start markup in SRT or WebVTT, and how to write it as text. The ampersand comes first.
const ENTITIES: [(&str, &str); 5] = [
    ("&", "&amp;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("{", "&#123;"),
    ("\\", "&#92;"),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dialect {
    Srt,
    WebVtt(Arc<StyleSheet>),
    /// With the look of the cue's style.
    Ass(AssLook),
    /// There is no markup.
    Plain,
}

/// All that Kinetype takes from an ASS style, and from the overrides in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct AssLook {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
    pub color: Option<Color>,
}

impl Dialect {
    /// What to write in a cue's text for it to show `plain`.
    pub fn escaped(&self, plain: &str) -> String {
        // Most players of SRT know no entities, so it gets them only where it must.
        let may_be_markup = plain.contains(['<', '{', '\\']) || plain.contains("->") || plain.contains(';');
        match self {
            Self::Plain => plain.to_owned(),
            Self::Srt if !may_be_markup => plain.to_owned(),
            Self::Srt | Self::WebVtt(_) => {
                let replace = |text: String, (from, to): &(&str, &str)| text.replace(from, to);
                ENTITIES.iter().fold(plain.to_owned(), replace)
            }
            Self::Ass(_) => plain.replace('{', "\\{").replace('}', "\\}").replace('\n', "\\N"),
        }
    }
}
