//! Changes to markup that leave the rest of the text as it was written. Every range is in bytes.

use std::ops::Range;

use crate::markup::{
    Attribute, AttributeRole, Pairing, Tag, Token, attribute_roles, built_in, effect_span, is_tag_name, pair, tokenize,
};
use crate::project::{Project, same_name};

const CLOSE: &str = "</>";

pub(crate) struct EnclosingEffect<'a> {
    pub tag: Tag,
    /// The name of its effect, as written.
    pub effect: &'a str,
}

/// An attribute of an effect tag that sets a variable.
pub(crate) struct TagSetting<'a> {
    pub variable: &'a str,
    pub attribute: &'a Attribute,
}

/// The effect tags that hold a place in the text, or that it is in, from the outside in.
pub(crate) fn effects_at<'a>(project: &Project, source: &'a str, at: usize) -> Vec<EnclosingEffect<'a>> {
    let tokens = tokenize(source);
    let mut around = Vec::new();
    for (token, pairing) in tokens.iter().zip(pair(source, &tokens, project)) {
        let Token::Open(tag) = token else { continue };
        let has_closed = pairing.partner().is_some_and(|close| tokens[close].span().end <= at);
        if tag.span.start < at
            && !has_closed
            && pairing != Pairing::AsText
            && let Some(span) = effect_span(tag, source, project)
        {
            around.push(EnclosingEffect {
                tag: tag.clone(),
                effect: source[span].trim(),
            });
        }
    }
    around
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
    let mut written = source[tag.span.start..tag.name.end].to_owned();
    for attribute in tag.attributes.iter().filter(|attribute| !replaced.contains(attribute)) {
        written += &attribute_text(attribute, source);
    }
    if let Some(value) = value {
        written += &format!(" {variable}={value}");
    }
    written + ">"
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
        format!("<anim id=\"{name}\">")
    }
}

/// Writes `name` over the spans that `spans_in` finds in each opening tag, and over the close of a tag whose own name
/// is among them. An empty span is the name of a short attribute. None if nothing was found.
pub(super) fn rename(
    project: &Project,
    source: &str,
    name: &str,
    spans_in: impl Fn(&Tag) -> Vec<Range<usize>>,
) -> Option<String> {
    let tokens = tokenize(source);
    let mut spans = Vec::new();
    for (token, pairing) in tokens.iter().zip(pair(source, &tokens, project)) {
        let Token::Open(tag) = token else { continue };
        let found = spans_in(tag);
        if found.contains(&tag.name)
            && let Pairing::Closed { close } = pairing
            && let Token::Close { name, .. } = &tokens[close]
            && !name.is_empty()
        {
            spans.push(name.clone());
        }
        spans.extend(found);
    }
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

/// Writes `name` in each `{old}`. None if there is none.
pub(super) fn rename_argument(source: &str, old: &str, name: &str) -> Option<String> {
    let mut renamed = String::new();
    let mut rest = source;
    let mut is_found = false;
    while let Some((before, after)) = rest.split_once('{') {
        renamed.extend([before, "{"]);
        rest = after;
        if let Some(after_pair) = after.strip_prefix('{') {
            renamed.push('{');
            rest = after_pair;
        } else if let Some((inside, _)) = after.split_once('}')
            && same_name(inside.trim(), old)
        {
            renamed.push_str(name);
            rest = &after[inside.len()..];
            is_found = true;
        }
    }
    is_found.then(|| renamed + rest)
}

/// Puts `words` between `opening` and a close, and returns where they now are. A tag that already holds just those
/// words is taken off if it is the same, and replaced if `replaces` says so of its name.
pub(crate) fn wrap(
    project: &Project,
    text: &mut String,
    words: Range<usize>,
    opening: &str,
    replaces: impl Fn(&str) -> bool,
) -> Range<usize> {
    let tokens = tokenize(text);
    let pairings = pair(text, &tokens, project);
    let words = with_whole_tags(words, &tokens);
    let first = tokens.partition_point(|token| token.span().end <= words.start);
    let inside = first..tokens.partition_point(|token| token.span().start < words.end);
    if !is_balanced(&tokens, &pairings, inside.clone()) {
        return wrap_each_run(text, words, opening, &tokens[inside]);
    }
    let Some(holder) = holder_of(&words, &tokens, &pairings) else {
        return rewrap(text, words.clone(), words, opening, CLOSE);
    };
    if text[holder.tag.span.clone()].eq_ignore_ascii_case(opening) {
        rewrap(text, holder.span, words, "", "")
    } else if replaces(holder.tag.name_in(text)) {
        rewrap(text, holder.span, words, opening, CLOSE)
    } else {
        rewrap(text, words.clone(), words, opening, CLOSE)
    }
}

/// An end that falls inside a tag moves out of it.
fn with_whole_tags(mut words: Range<usize>, tokens: &[Token]) -> Range<usize> {
    let tags = tokens.iter().filter(|token| !matches!(token, Token::Text(_)));
    for tag in tags.map(Token::span) {
        if tag.start < words.start && words.start < tag.end {
            words.start = tag.start;
        }
        if tag.start < words.end && words.end < tag.end {
            words.end = tag.end;
        }
    }
    words
}

/// Whether every tag that opens or closes among the tokens `inside` does both there.
fn is_balanced(tokens: &[Token], pairings: &[Pairing], inside: Range<usize>) -> bool {
    inside.clone().all(|index| match pairings[index].partner() {
        Some(partner) => inside.contains(&partner),
        None => pairings[index] != Pairing::LeftOpen && !matches!(tokens[index], Token::Close { .. }),
    })
}

/// One pair of tags would cross another, so each run of text gets its own.
fn wrap_each_run(text: &mut String, words: Range<usize>, opening: &str, inside: &[Token]) -> Range<usize> {
    let old_length = text.len();
    for token in inside.iter().rev() {
        if let Token::Text(run) = token {
            text.insert_str(run.end.min(words.end), CLOSE);
            text.insert_str(run.start.max(words.start), opening);
        }
    }
    words.start..words.end + text.len() - old_length
}

/// A tag that holds some words and nothing else.
struct WordsHolder<'a> {
    tag: &'a Tag,
    /// From its start to the end of its close.
    span: Range<usize>,
}

fn holder_of<'a>(words: &Range<usize>, tokens: &'a [Token], pairings: &[Pairing]) -> Option<WordsHolder<'a>> {
    let opener = tokens.iter().position(|token| token.span().end == words.start)?;
    let Token::Open(tag) = &tokens[opener] else { return None };
    let Pairing::Closed { close } = pairings[opener] else {
        return None;
    };
    let close = tokens[close].span();
    (close.start == words.end).then_some(WordsHolder {
        tag,
        span: tag.span.start..close.end,
    })
}

/// Replaces `outer` with the `words` that lie in it between `opening` and `closing`, and returns where they now are.
fn rewrap(text: &mut String, outer: Range<usize>, words: Range<usize>, opening: &str, closing: &str) -> Range<usize> {
    let start = outer.start + opening.len();
    let wrapped = format!("{opening}{}{closing}", &text[words.clone()]);
    text.replace_range(outer, &wrapped);
    start..start + words.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words are marked with `[` and `]`, before and after.
    fn wrapped(marked: &str, opening: &str) -> String {
        let words = marked.find('[').unwrap()..marked.find(']').unwrap() - 1;
        let mut text = marked.replace(['[', ']'], "");
        let words = wrap(&Project::default(), &mut text, words, opening, |name| name == "shake");
        format!(
            "{}[{}]{}",
            &text[..words.start],
            &text[words.clone()],
            &text[words.end..]
        )
    }

    #[test]
    fn wrapping_never_cuts_or_crosses_a_tag() {
        assert_eq!(wrapped("a [b<br>c] d", "<wave>"), "a <wave>[b<br>c]</> d");
        assert_eq!(wrapped("[a <Enter>] d", "<wave>"), "<wave>[a <Enter>]</> d");
        assert_eq!(wrapped("<co[lor=red>a</>] b", "<wave>"), "<wave>[<color=red>a</>]</> b");
        assert_eq!(wrapped("[a <b>c] d</b>", "<wave>"), "[<wave>a </><b><wave>c</>] d</b>");
    }

    #[test]
    fn the_effects_at_a_place_are_those_still_open_there() {
        let text = "<wave>a<b><anim id=shake>b</b>c</>d";
        let effects_after = |letter: &str| {
            let at = text.rfind(letter).unwrap() + letter.len();
            let around = effects_at(&Project::default(), text, at);
            around.iter().map(|found| found.effect).collect::<Vec<_>>()
        };
        assert_eq!(effects_after(">b"), ["wave", "shake"]);
        assert_eq!(effects_after("c"), ["wave"]);
        assert!(effects_after("d").is_empty());
    }

    #[test]
    fn wrapping_again_takes_the_tag_off_or_replaces_a_rival() {
        assert_eq!(wrapped("<b>[a]</b>!", "<b>"), "[a]!");
        assert_eq!(wrapped("<shake=2>[a]</shake>", "<wave>"), "<wave>[a]</>");
        assert_eq!(wrapped("<b>[a]</>", "<wave>"), "<b><wave>[a]</></>");
    }
}
