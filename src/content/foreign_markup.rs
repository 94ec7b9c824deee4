//! The markup and placeholders of other tools, which Kinetype would show as they are written.

use super::table::shortened;
use crate::runtime::{Color, Problem, ProblemKind};

/// In bytes. Bounding it keeps the search linear.
const LONGEST_MARKUP: usize = 200;

/// BBCode tags that have no close.
const LONE_TAGS: [&str; 4] = ["br", "hr", "lb", "rb"];

/// A warning for each sort of such markup in a text, with its first use. Its choices must be written out first.
pub(crate) fn foreign_markup(text: &str) -> Vec<Problem> {
    let argument = "write an argument as {name}";
    let tag = "write a tag as <name>…</>";
    let sorts = [
        (
            first_at(text, '[', square_tag),
            "BBCode or Yarn Spinner markup",
            "give the project \"dialect\": \"bbcode\", or write a tag as <name>…</>",
        ),
        (first_at(text, '{', brace_tag), "a Ren'Py tag", tag),
        (
            first_at(text, '<', bare_color),
            "a TextMesh Pro colour",
            "give the project \"dialect\": \"textmeshpro\", or write <color=#f00>…</>",
        ),
        (first_at(text, '\\', message_code), "an RPG Maker code", tag),
        (
            brace_placeholders(text).next().map(|found| found.written),
            "another tool's placeholder",
            "write an argument as {name} and a plural as {n, plural, …}, or give the project a \"dialect\" that reads it",
        ),
        (
            printf_placeholders(text).next().map(|found| found.written),
            "a printf placeholder",
            argument,
        ),
    ];
    let mut warnings = Vec::new();
    for (found, what, mend) in sorts {
        if let Some(written) = found {
            let message = format!(
                "{} looks like {what}, and is shown as written; {mend}",
                shortened(written)
            );
            warnings.push(Problem::warning(ProblemKind::Syntax, message));
        }
    }
    warnings
}

pub(super) struct Placeholder<'a> {
    pub written: &'a str,
    /// What a translation must keep of it: the name of one in braces, or the letter that ends one of printf's.
    pub name: &'a str,
}

/// Such as `{$gold}`, `{0:N0}`, `{n, number}` and `{n}|plural(…)`, but no plain `{name}`.
pub(super) fn brace_placeholders(text: &str) -> impl Iterator<Item = Placeholder<'_>> {
    text.match_indices('{').filter_map(|(at, _)| {
        if text[..at].ends_with('{') {
            return None;
        }
        let rest = window(text, at);
        let inside = rest[1..].trim_start();
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_-.$".contains(letter);
        let after_name = inside.trim_start_matches(is_in_name);
        let name = &inside[..inside.len() - after_name.len()];
        let is_foreign = name.starts_with('$') || after_name.starts_with([':', ',']) || after_name.starts_with("}|");
        if name.is_empty() || !is_foreign {
            return None;
        }
        let written = &rest[..=rest.find('}')?];
        Some(Placeholder { written, name })
    })
}

/// Such as `%d`, `%1$s`, `%.2f` and `%(name)s`.
pub(super) fn printf_placeholders(text: &str) -> impl Iterator<Item = Placeholder<'_>> {
    text.match_indices('%').filter_map(|(at, _)| {
        // After a number it is a percentage, and `%%` is the sign itself.
        if text[..at].ends_with(|last: char| last.is_ascii_digit() || last == '%') {
            return None;
        }
        let rest = window(text, at);
        let named = rest.strip_prefix("%(").and_then(|inside| inside.split_once(')'));
        let format = named.map_or(&rest[1..], |(_, format)| format);
        let after_width = format.trim_start_matches(|letter: char| letter.is_ascii_digit() || "$.+-".contains(letter));
        let conversion = after_width.trim_start_matches('l');
        let after = conversion.strip_prefix(['d', 'i', 'u', 's', 'f', 'x', '@'])?;
        // As in the `%20d` of an address, or the `%s` of `%stuff`. A unit may follow a plain `%d`.
        let runs_into_word = after.starts_with(|next: char| next.is_ascii_alphabetic());
        if runs_into_word && !format.starts_with('d') {
            return None;
        }
        Some(Placeholder {
            written: &rest[..rest.len() - after.len()],
            name: named.map_or(&conversion[..1], |(name, _)| name),
        })
    })
}

fn window(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + LONGEST_MARKUP)]
}

/// The first thing that `read` finds at an `opening`.
fn first_at(text: &str, opening: char, read: fn(&str) -> Option<&str>) -> Option<&str> {
    text.match_indices(opening).find_map(|(at, _)| read(window(text, at)))
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A close, or a tag with a value. `[E]` and `[sighs]` are text.
fn is_tag_content(inside: &str) -> bool {
    if let Some(closed) = inside.strip_prefix('/') {
        return closed.is_empty() || is_word(closed);
    }
    let name = inside.split([' ', '=', '/']).next().unwrap_or_default();
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    starts_with_letter && is_word(name) && (inside.contains('=') || inside.ends_with('/'))
}

fn square_tag(text: &str) -> Option<&str> {
    let end = text.find(']')?;
    let inside = &text[1..end];
    let is_closed = is_word(inside) && text.contains(&format!("[/{inside}]"));
    (is_closed || is_tag_content(inside) || LONE_TAGS.contains(&inside)).then_some(&text[..=end])
}

fn brace_tag(text: &str) -> Option<&str> {
    let end = text.find('}')?;
    is_tag_content(&text[1..end]).then_some(&text[..=end])
}

fn bare_color(text: &str) -> Option<&str> {
    let (digits, _) = text.strip_prefix("<#")?.split_once('>')?;
    Color::are_hex_digits(digits).then(|| &text[..digits.len() + 3])
}

/// Such as `\C[2]`.
fn message_code(text: &str) -> Option<&str> {
    let end = text.find(']')?;
    let (letter, number) = text[1..end].split_once('[')?;
    (letter.len() == 1 && is_word(letter) && number.parse::<u32>().is_ok()).then_some(&text[..=end])
}
