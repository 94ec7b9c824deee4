//! Tells the parts of markup apart, for colouring.

use std::ops::Range;

use egui::Color32;

use crate::editor::widgets::theme::Palette;
use crate::markup::{Dialect, Token, dialect_spans, steering_spans, tokenize};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkupPart {
    Text,
    Bracket,
    Tag,
    Attribute,
    Value,
    Argument,
}

impl MarkupPart {
    /// In the order of the variants, so that a part cast to a number finds its own.
    pub fn colors(palette: &Palette) -> [Color32; 6] {
        [
            palette.text,
            palette.weak,
            palette.blue,
            palette.teal,
            palette.amber,
            palette.pink,
        ]
    }
}

pub(super) struct Highlighting {
    /// For each byte, and for the end of the text.
    pub parts: Vec<MarkupPart>,
    pub tags: Vec<Range<usize>>,
}

impl Highlighting {
    pub fn plain(text: &str) -> Self {
        Self {
            parts: vec![MarkupPart::Text; text.len() + 1],
            tags: Vec::new(),
        }
    }

    pub fn of_markup(text: &str, dialect: Dialect) -> Self {
        let mut found = Self::plain(text);
        for span in steering_spans(text) {
            found.parts[span].fill(MarkupPart::Argument);
        }
        for span in dialect_spans(text, dialect) {
            found.parts[span].fill(MarkupPart::Tag);
        }
        for token in tokenize(text) {
            match token {
                Token::Text(_) => {}
                Token::Close { span, name } => found.mark_tag(span, name),
                Token::Open(tag) => {
                    found.mark_tag(tag.span, tag.name);
                    for attribute in tag.attributes {
                        found.parts[attribute.name].fill(MarkupPart::Attribute);
                        found.parts[attribute.value].fill(MarkupPart::Value);
                    }
                }
            }
        }
        found
    }

    fn mark_tag(&mut self, span: Range<usize>, name: Range<usize>) {
        self.parts[span.clone()].fill(MarkupPart::Bracket);
        self.parts[name].fill(MarkupPart::Tag);
        self.tags.push(span);
    }
}
