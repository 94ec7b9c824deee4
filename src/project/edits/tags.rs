//! Changes to markup that leave the rest of the text as it was written. Every range is in bytes.

use std::ops::Range;

use crate::markup::{
    Attribute, AttributeRole, Pairing, Tag, Token, argument_spans, attribute_roles, built_in, find_in_own_tags,
    is_tag_name, pair, quoted, tokenize, value_text,
};
use crate::project::{Project, same_name};

/// An attribute of an effect tag that sets a variable.
pub(crate) struct TagSetting<'a> {
    pub variable: &'a str,
    pub attribute: &'a Attribute,
}

pub(crate) fn settings<'a>(tag: &'a Tag, source: &'a str) -> impl Iterator<Item = TagSetting<'a>> {
    let names = tag.attributes.iter().map(|attribute| attribute.name_in(source));
    let roles = attribute_roles(tag.name_in(source), names);
    tag.attributes
        .iter()
        .zip(roles)
        .filter_map(|(attribute, role)| match role {
            AttributeRole::Variable(variable) => Some(TagSetting { variable, attribute }),
            AttributeRole::Name | AttributeRole::Start => None,
        })
}

/// An effect tag, written again with a variable, or its `start`, set to `value` or left out.
pub(crate) fn with_setting(tag: &Tag, source: &str, variable: &str, value: Option<&str>) -> String {
    let same_variable = settings(tag, source).filter(|setting| setting.variable.eq_ignore_ascii_case(variable));
    let mut replaced: Vec<&Attribute> = same_variable.map(|setting| setting.attribute).collect();
    if variable == "start" {
        let is_start = |attribute: &&Attribute| attribute.name_in(source).eq_ignore_ascii_case(variable);
        replaced.extend(tag.attributes.iter().filter(is_start));
    }
    let mut written = unended(tag, source, |attribute| !replaced.contains(&attribute));
    if let Some(value) = value {
        written += &format!(" {variable}={value}");
    }
    written + ">"
}

/// A tag, written again without the attributes that have one of `names`.
pub(super) fn without_attributes(tag: &Tag, source: &str, names: &[&str]) -> String {
    let is_kept = |attribute: &Attribute| !names.iter().any(|name| same_name(name, attribute.name_in(source)));
    unended(tag, source, is_kept) + ">"
}

/// A tag that holds no text, written again with the attribute that goes by `names` set, or left out if `value` is empty.
pub(crate) fn lone_tag_with(tag: &Tag, source: &str, names: &[&str], value: &str) -> String {
    let mut written = without_attributes(tag, source, names);
    written.pop();
    if !value.is_empty() {
        written += &format!(" {}={}", names[0], value_text(value));
    }
    written + "/>"
}

/// The names of the attribute that says what a tag plays. None unless it is a `<sound>`.
fn sound_attribute(tag: &Tag, source: &str) -> Option<&'static [&'static str]> {
    let known = built_in(tag.name_in(source)).filter(|known| known.name == "sound")?;
    Some(known.attributes[0].names)
}

/// Where a `<sound>` tag names its sound.
pub(super) fn sound_span(tag: &Tag, source: &str) -> Option<Range<usize>> {
    let mut names = sound_attribute(tag, source)?.iter();
    Some(names.find_map(|name| tag.attribute(source, name))?.value.clone())
}

/// The tag that a text starts with.
pub(crate) fn first_tag(source: &str) -> Option<Tag> {
    match tokenize(source).into_iter().next()? {
        Token::Open(tag) => Some(tag),
        _ => None,
    }
}

/// A tag with some of its attributes, and no `>` yet.
fn unended(tag: &Tag, source: &str, is_kept: impl Fn(&Attribute) -> bool) -> String {
    let mut written = source[tag.span.start..tag.name.end].to_owned();
    for attribute in tag.attributes.iter().filter(|attribute| is_kept(attribute)) {
        written += &attribute_text(attribute, source);
    }
    written
}

/// With the space before it, unless it is the short form.
fn attribute_text(attribute: &Attribute, source: &str) -> String {
    let name = &source[attribute.name.clone()];
    let value = &source[attribute.value.clone()];
    let gap = if name.is_empty() { "" } else { " " };
    // A bare value that ends in a slash would close the tag if it came last.
    let stays_bare = source[..attribute.value.start].ends_with('=') && !value.ends_with('/');
    let quote = if stays_bare {
        ""
    } else if value.contains('"') {
        "'"
    } else {
        "\""
    };
    format!("{gap}{name}={quote}{value}{quote}")
}

/// The tag that plays an effect: the short form where that would be read as one.
pub(crate) fn effect_tag(project: &Project, name: &str) -> String {
    let gives_way = built_in(name).is_none_or(|tag| tag.is_newer());
    let is_free = is_tag_name(name) && gives_way && project.styles.find(name).is_none();
    if is_free {
        format!("<{name}>")
    } else {
        format!("<anim id={}>", quoted(name))
    }
}

/// Writes `name` over the spans that `spans_in` finds in each opening tag, and over the close of a tag whose own name
/// is among them. An empty span is the name of a short attribute. None if nothing was found.
pub(super) fn rename(
    project: &Project,
    source: &str,
    name: &str,
    spans_in: impl Fn(&Tag, &str) -> Vec<Range<usize>>,
) -> Option<String> {
    let spans = find_in_own_tags(source, project, |text| named_spans(project, text, spans_in));
    written_over(source, spans, name)
}

fn named_spans(
    project: &Project,
    source: &str,
    spans_in: impl Fn(&Tag, &str) -> Vec<Range<usize>>,
) -> Vec<Range<usize>> {
    let tokens = tokenize(source);
    let mut spans = Vec::new();
    for (token, pairing) in tokens.iter().zip(pair(source, &tokens, project)) {
        let Token::Open(tag) = token else { continue };
        let found = spans_in(tag, source);
        if found.contains(&tag.name)
            && let Pairing::Closed { close } = pairing
            && let Token::Close { name, .. } = &tokens[close]
            && !name.is_empty()
        {
            spans.push(name.clone());
        }
        spans.extend(found);
    }
    spans
}

/// None if there are no spans.
fn written_over(source: &str, mut spans: Vec<Range<usize>>, name: &str) -> Option<String> {
    if spans.is_empty() {
        return None;
    }
    spans.sort_by_key(|span| span.start);
    let mut renamed = String::new();
    let mut copied = 0;
    for span in spans {
        renamed.push_str(&source[copied..span.start]);
        if span.is_empty() {
            renamed.push(' ');
        }
        renamed.push_str(name);
        copied = span.end;
    }
    Some(renamed + &source[copied..])
}

/// Writes `name` in each `{old}`, and at the head of each choice by it. None if there is none.
pub(super) fn rename_argument(project: &Project, source: &str, old: &str, name: &str) -> Option<String> {
    let mut spans = find_in_own_tags(source, project, argument_spans);
    spans.retain(|span| same_name(&source[span.clone()], old));
    written_over(source, spans, name)
}
