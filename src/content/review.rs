//! Comparing a translation with its source.

use std::collections::{BTreeMap, BTreeSet};

use super::foreign_markup::{brace_placeholders, printf_placeholders};
use crate::markup::{Names, Tag, Token, argument_names, effect_span, in_own_tags, tokenize, with_all_branches};
use crate::runtime::{Problem, ProblemKind};

/// More differences than this in one text help no one.
const MOST_DIFFERENCES: usize = 100;

/// A warning for each tag and argument that one of the two has and the other lacks. Their order and number may differ,
/// since grammar moves and splits them; so may line and page breaks, and the values of timing tags.
pub(crate) fn differences(source: &str, translation: &str, names: &dyn Names) -> Vec<Problem> {
    let mut wanted = features(&with_all_branches(source, names), names);
    let mut found = features(&with_all_branches(translation, names), names);
    // A language may need no `select` where the source has one, but it cannot ask for a value that no one gives.
    let arguments_of = |text: &str| {
        BTreeSet::from_iter(
            argument_names(&in_own_tags(text, names))
                .into_iter()
                .map(argument_feature),
        )
    };
    let asked_for = arguments_of(translation);
    wanted.extend(arguments_of(source).intersection(&asked_for).cloned());
    found.extend(asked_for);
    let lacking = wanted
        .difference(&found)
        .map(|feature| format!("{feature} is in the source language but not here; add it"));
    let extra = found
        .difference(&wanted)
        .map(|feature| format!("{feature} is not in the source language; remove it or check its spelling"));
    lacking
        .chain(extra)
        .take(MOST_DIFFERENCES)
        .map(|message| Problem::warning(ProblemKind::Translation, message))
        .collect()
}

/// What a translation must keep, each as a message names it.
fn features(text: &str, names: &dyn Names) -> BTreeSet<String> {
    let mut features = BTreeSet::new();
    for token in tokenize(text) {
        if let Token::Open(tag) = token {
            features.extend(tag_feature(&tag, text, names));
        }
    }
    let foreign_names = brace_placeholders(text).map(|placeholder| placeholder.name);
    for name in argument_names(text).into_iter().chain(foreign_names) {
        features.insert(argument_feature(name));
    }
    // Each of printf's takes the next value, so their number counts too.
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for placeholder in printf_placeholders(text) {
        let name = placeholder.name;
        if placeholder.written.starts_with("%(") {
            features.insert(format!("the placeholder %({name})"));
        } else {
            *counts.entry(format!("%{name}")).or_default() += 1;
        }
    }
    for (written, count) in counts {
        features.insert(format!("the placeholder {written}"));
        if count > 1 {
            features.insert(format!("the placeholder {written}, {count} times,"));
        }
    }
    features
}

fn argument_feature(name: &str) -> String {
    format!("the argument {{{}}}", name.to_lowercase())
}

fn tag_feature(tag: &Tag, text: &str, names: &dyn Names) -> Option<String> {
    if let Some(effect) = effect_span(tag, text, names) {
        return Some(format!("the tag <{}>", text[effect].to_lowercase()));
    }
    let name = tag.name_in(text).to_lowercase();
    let value = |attribute: &str| Some(text[tag.attribute(text, attribute)?.value.clone()].to_lowercase());
    let subject = match name.as_str() {
        "br" | "page" => return None,
        "img" => value("src").or_else(|| value("value")),
        "event" => value("name").or_else(|| value("value")),
        _ => return Some(format!("the tag <{}>", value("id").unwrap_or(name))),
    };
    Some(format!("the tag <{name}={}>", subject.unwrap_or_default()))
}
