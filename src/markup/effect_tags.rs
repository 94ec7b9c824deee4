//! Which effect a tag names, and what its attributes set. The parser, the baker and the edits all ask here.

use std::ops::Range;

use super::tags::{BuiltInTag, built_in_among, holds_text};
use super::{NameKind, Names, Tag, built_in};

/// Attributes that a tag reads itself, so that no variable can be set by them.
pub(crate) const RESERVED_ATTRIBUTES: [&str; 4] = ["id", "start", "style", "value"];

/// The variable that a bare value sets, as in `<shake=3>`.
const BARE_VALUE_VARIABLE: &str = "intensity";

/// Where a tag writes the name of its effect.
#[derive(Clone, Copy)]
pub(super) enum EffectNaming {
    TagName,
    /// In the value of the attribute with this index.
    Attribute(usize),
}

/// What an attribute of an effect tag does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AttributeRole<'a> {
    /// Names the effect or a style.
    Name,
    Start,
    Variable(&'a str),
}

fn is_general_effect_tag(name: &str) -> bool {
    built_in(name).is_some_and(BuiltInTag::plays_effect)
}

/// None for a tag that is built in or is a style, unless it has an `id`. The effect need not exist.
pub(super) fn effect_naming(tag: &Tag, source: &str, names: &dyn Names) -> Option<EffectNaming> {
    if let Some(index) = tag.attribute_index(source, "id") {
        return Some(EffectNaming::Attribute(index));
    }
    let name = tag.name_in(source);
    match built_in_among(name, names) {
        Some(known) if known.plays_effect() => tag.attribute_index(source, "value").map(EffectNaming::Attribute),
        Some(_) => None,
        None if names.has(NameKind::Style, name) => None,
        None => Some(EffectNaming::TagName),
    }
}

/// The bytes in which a tag names its effect, if it is of the kind that does.
pub(crate) fn effect_span(tag: &Tag, source: &str, names: &dyn Names) -> Option<Range<usize>> {
    if !holds_text(tag, source, names) {
        return None;
    }
    match effect_naming(tag, source, names)? {
        EffectNaming::TagName => Some(tag.name.clone()),
        EffectNaming::Attribute(index) => Some(tag.attributes[index].value.clone()),
    }
}

/// The role of each attribute of an effect tag, given their names in order.
pub(crate) fn attribute_roles<'a>(
    tag_name: &str,
    attribute_names: impl Iterator<Item = &'a str> + Clone,
) -> impl Iterator<Item = AttributeRole<'a>> {
    let has_id = attribute_names.clone().any(|name| name.eq_ignore_ascii_case("id"));
    let value_names_effect = !has_id && is_general_effect_tag(tag_name);
    attribute_names.map(move |name| {
        match RESERVED_ATTRIBUTES
            .into_iter()
            .find(|reserved| reserved.eq_ignore_ascii_case(name))
        {
            Some("start") => AttributeRole::Start,
            Some("value") if !value_names_effect => AttributeRole::Variable(BARE_VALUE_VARIABLE),
            Some(_) => AttributeRole::Name,
            None => AttributeRole::Variable(name),
        }
    })
}
