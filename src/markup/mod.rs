//! Rich text: the tag parser, the render tree, and glyphs with their classes.

mod literal;
mod meaning;
mod pairing;
mod punctuation;
mod segment;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub(crate) use literal::{argument_names, entity, is_about_missing_argument};
pub(crate) use meaning::{MarkKind, Size, Styling, TAGS};
pub(crate) use punctuation::{Ending, endings};
#[cfg(feature = "editor")]
pub(crate) use token::Attribute;
pub(crate) use token::{Tag, Token, tokenize};
pub(crate) use tree::{Document, Mark, NodeKind, TreeNode, Warnings, parse, parse_literal};

/// How the parser looks up what a project defines. Names match in any case.
pub(crate) trait Names {
    fn has(&self, kind: NameKind, name: &str) -> bool;
    /// Every name of a kind, for suggestions.
    fn all(&self, kind: NameKind) -> Vec<&str>;
    fn argument(&self, name: &str) -> Option<&str>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NameKind {
    /// An entry, blueprint or preset.
    Effect,
    Style,
    Image,
}
