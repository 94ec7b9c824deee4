//! Rich text: the tag parser, the render tree, and glyphs with their classes.

mod abbreviations;
mod attributes;
mod builder;
mod choices;
mod choosing;
mod count;
mod dialect;
#[cfg(feature = "text")]
mod dictionary;
mod effect_tags;
#[cfg(feature = "web-baker")]
mod fetched_dictionaries;
mod kept_lines;
mod literal;
mod meaning;
mod names;
mod native;
mod pairing;
mod plural_language;
mod punctuation;
mod rewrite;
mod segment;
mod size;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod tree;
mod warnings;
#[cfg(any(feature = "editor", test))]
pub(crate) mod written;

pub(crate) use abbreviations::Abbreviations;
pub(crate) use attributes::TagAttribute;
pub(crate) use builder::parse_literal;
pub(crate) use choices::{argument_names, argument_spans, steering_spans, with_live_choices};
pub(crate) use choosing::TextLocales;
pub(crate) use count::WrittenCount;
#[cfg(feature = "text")]
pub(crate) use dictionary::each_line_break;
pub(crate) use effect_tags::{AttributeRole, RESERVED_ATTRIBUTES, attribute_roles, effect_span};
pub(crate) use kept_lines::KeptLines;
pub(crate) use literal::{escaped, quoted, value_text};
pub(crate) use names::{ArgumentValues, Dialect, NameKind, Names};
pub(crate) use native::{dialect_spans, find_in_own_tags, in_own_tags, missing_plural_forms, parse, with_all_branches};
pub(crate) use pairing::{Pairing, pair};
pub(crate) use plural_language::PluralLanguage;
pub(crate) use punctuation::{Ending, endings};
pub(crate) use segment::segment;
pub(crate) use tags::{TAGS, built_in};
pub(crate) use token::{Attribute, Tag, Token, is_name_letter, is_tag_name, tokenize};
pub(crate) use tree::{Mark, MarkKind, NodeKind, ParsedText, ScriptPosition, SizeChange, Styling, TreeNode};
pub(crate) use warnings::{TextWarning, TextWarnings};
