//! Telling a language from any other word in a table's header.

use icu_locale_core::subtags::Region;

use super::language_names::{is_language_code, language_named, subtag_named};
use super::locale;
use crate::runtime::choice_index;

/// In bytes. Anything longer is a text.
const LONGEST_HEADING: usize = 80;

const SCRIPTS: [&str; 9] = ["Hans", "Hant", "Latn", "Cyrl", "Arab", "Deva", "Guru", "Mong", "Ploc"];
const VARIANTS: [&str; 3] = ["valencia", "ijekavian", "ijekavianlatin"];

/// A column such as `Notes (de)` is about a language, and not in it.
const NOTE_HEADINGS: [&str; 6] = ["note", "notes", "comment", "comments", "context", "description"];

/// Codes that tools use for each other's language, as in `Hebrew (iw)`.
const KINDRED_CODES: [&[&str]; 5] = [
    &["no", "nb", "nn"],
    &["he", "iw"],
    &["tl", "fil"],
    &["zh", "cmn", "yue"],
    &["ku", "ckb"],
];

/// Countries' codes that are often written for their languages' codes.
const MISTAKEN_CODES: [(&str, &str); 9] = [
    ("jp", "ja"),
    ("cn", "zh-Hans"),
    ("chs", "zh-Hans"),
    ("cht", "zh-Hant"),
    ("cz", "cs"),
    ("dk", "da"),
    ("gr", "el"),
    ("ua", "uk"),
    ("vn", "vi"),
];

/// The language of a heading such as `pt_BR`, `French (fr)`, `Deutsch` or `Chinese (Simplified)`, as its usual code.
pub(super) fn language_in(heading: &str) -> Option<String> {
    if heading.len() > LONGEST_HEADING || heading.starts_with(['_', '?', '#']) {
        return None;
    }
    let Some((before, inside)) = split_closing_brackets(heading) else {
        return plain_code(heading).or_else(|| written_name(heading));
    };
    if choice_index(&NOTE_HEADINGS, before).is_some() {
        return None;
    }
    let code = plain_code(inside);
    let Some(named) = written_name(before) else {
        return code;
    };
    // In `Portuguese (BR)` the brackets hold a country, though `br` is also Breton.
    if code
        .as_ref()
        .is_some_and(|code| code.len() > 2 || are_kin(code, &named))
    {
        return code;
    }
    if written_name(inside).is_some_and(|again| again == named) {
        return Some(named);
    }
    narrowed(&named, inside)
}

/// Whether a heading names its language in words alone.
pub(super) fn is_name(heading: &str) -> bool {
    let inside = split_closing_brackets(heading).map_or(heading, |(_, inside)| inside);
    plain_code(inside).is_none()
}

/// For a heading that gives no language, the one that it may be meant to.
pub(super) fn likely_meant(heading: &str) -> Option<String> {
    if heading.len() > LONGEST_HEADING {
        return None;
    }
    if let Some((before, _)) = split_closing_brackets(heading) {
        let is_note = |word: &str| heading.to_lowercase().contains(word);
        if NOTE_HEADINGS.into_iter().any(is_note) {
            return None;
        }
        return written_name(before);
    }
    let mistake = MISTAKEN_CODES
        .iter()
        .find(|(code, _)| code.eq_ignore_ascii_case(heading));
    mistake.map(|(_, meant)| (*meant).to_owned())
}

/// The usual spelling of a heading that is a code and nothing else.
pub(super) fn plain_code(heading: &str) -> Option<String> {
    let code = locale::canonical(heading);
    let mut parts = code.split('-');
    let language = parts.next()?;
    // Only these may follow, so `en_notes` is a note.
    let is_subtag =
        |part: &str| Region::try_from_str(part).is_ok() || SCRIPTS.contains(&part) || VARIANTS.contains(&part);
    let is_code = is_language_code(language) && parts.all(is_subtag);
    is_code.then_some(code)
}

/// A name, perhaps with a qualifier before or after it: `Brazilian Portuguese`, `Chinese - Traditional`.
fn written_name(words: &str) -> Option<String> {
    if words.starts_with(['_', '?', '#']) {
        return None;
    }
    if let Some(code) = language_named(words) {
        return Some(code.to_owned());
    }
    words.match_indices([' ', '_', '-', ',']).find_map(|(at, _)| {
        let (first, second) = words.split_at(at);
        let name_first = || narrowed(language_named(first)?, second);
        let name_last = || narrowed(language_named(second)?, first);
        name_first().or_else(name_last)
    })
}

fn narrowed(language: &str, qualifier: &str) -> Option<String> {
    let qualifier = qualifier.trim_matches([' ', '_', '-', ',']);
    let subtag = match subtag_named(qualifier) {
        Some(subtag) => subtag,
        None if language == "es" && qualifier.eq_ignore_ascii_case("LA") => "419",
        // A voice-over's column.
        None if qualifier.eq_ignore_ascii_case("VO") => return None,
        None => qualifier,
    };
    plain_code(&format!("{language}-{subtag}"))
}

fn are_kin(code: &str, other: &str) -> bool {
    let other = locale::language_of(other);
    code == other
        || KINDRED_CODES
            .iter()
            .any(|kin| kin.contains(&code) && kin.contains(&other))
}

/// What comes before the brackets that end a heading, and what is in them.
fn split_closing_brackets(heading: &str) -> Option<(&str, &str)> {
    heading.strip_suffix([')', ']', '）'])?.rsplit_once(['(', '[', '（'])
}
