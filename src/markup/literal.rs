//! What stands for something else inside text and values: entities, arguments and line endings.

use std::ops::Range;

use super::{ArgumentValues, Dialect, TextWarnings};
use crate::runtime::{ProblemKind, limits};

const LONGEST_ARGUMENT: usize = 64;
/// In bytes after the `&`.
const LONGEST_ENTITY: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextSyntax {
    Markup,
    /// Only line endings and arguments that have a value are replaced.
    Literal,
}

/// A letter that is written as several, such as `&lt;`.
struct Entity {
    pub letter: char,
    /// In bytes, as written.
    pub length: usize,
}

#[derive(Clone, Copy)]
pub(super) struct TextDecoder<'a> {
    pub source: &'a str,
    pub syntax: TextSyntax,
    pub arguments: &'a dyn ArgumentValues,
}

impl TextDecoder<'_> {
    /// Appends what `span` of the source stands for to `plain`. Gives the bytes of `plain` that each argument became.
    pub fn decode(&self, span: Range<usize>, plain: &mut String, warnings: &mut TextWarnings) -> Vec<Range<usize>> {
        let mut arguments = Vec::new();
        let mut at = span.start;
        // Arguments can multiply a text's size; the caller refuses one that has grown past the limit.
        while at < span.end && plain.len() as u64 <= limits::TEXT_BYTES.most {
            let rest = &self.source[at..span.end];
            let Some(special) = first_special(rest) else {
                plain.push_str(rest);
                break;
            };
            plain.push_str(&rest[..special]);
            at += special;
            at += self.decode_special(at..span.end, plain, &mut arguments, warnings);
        }
        arguments
    }

    /// Decodes what the `&`, brace or CR at the start of `span` begins, and returns how many bytes that took.
    pub fn decode_special(
        &self,
        span: Range<usize>,
        plain: &mut String,
        arguments: &mut Vec<Range<usize>>,
        warnings: &mut TextWarnings,
    ) -> usize {
        let text = &self.source[span.clone()];
        let is_markup = self.syntax == TextSyntax::Markup;
        if text.starts_with('\r') {
            plain.push('\n');
            return if text.starts_with("\r\n") { 2 } else { 1 };
        }
        if is_markup && (text.starts_with("{{") || text.starts_with("}}")) {
            plain.push_str(&text[..1]);
            return 2;
        }
        if is_markup && let Some(Entity { letter, length }) = entity(text) {
            plain.push(if letter == '\r' { '\n' } else { letter });
            return length;
        }
        let Some(name) = argument_name(text) else {
            plain.push_str(&text[..1]);
            return 1;
        };
        let written = &text[..name.len() + 2];
        if let Some(value) = self.arguments.value_of(name) {
            let start = plain.len();
            plain.push_str(&value.replace("\r\n", "\n").replace('\r', "\n"));
            if !value.is_empty() {
                arguments.push(start..plain.len());
            }
            return written.len();
        }
        plain.push_str(written);
        if is_markup {
            warnings.add(
                span.start..span.start + written.len(),
                ProblemKind::MissingArgument,
                || {
                    let mend = "give the argument one, or write {{ for a brace";
                    format!("{written} has no value, so it stays as written; {mend}")
                },
            );
        }
        written.len()
    }
}

/// The first byte that may begin something other than itself.
pub(super) fn first_special(text: &str) -> Option<usize> {
    text.bytes().position(|byte| matches!(byte, b'&' | b'{' | b'}' | b'\r'))
}

/// The letters at the start of `text` that an argument's name may have.
pub(super) fn name_at(text: &str) -> &str {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.');
    &text[..text.len() - text.trim_start_matches(is_in_name).len()]
}

/// The name in a leading `{name}`.
pub(super) fn argument_name(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let name = name_at(inside);
    let is_argument = (1..=LONGEST_ARGUMENT).contains(&name.len()) && inside[name.len()..].starts_with('}');
    is_argument.then_some(name)
}

/// Markup that shows as `text`, whatever is written beside it.
pub(crate) fn escaped(text: &str, dialect: Dialect) -> String {
    let mut markup = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '<' => markup.push_str("&lt;"),
            '&' => markup.push_str("&amp;"),
            '{' => markup.push_str("{{"),
            '}' => markup.push_str("}}"),
            '[' if dialect == Dialect::BbCode => markup.push_str("&#91;"),
            '\\' if dialect == Dialect::BbCode => markup.push_str("&#92;"),
            other => markup.push(other),
        }
    }
    markup
}

/// The entity that `text` starts with.
fn entity(text: &str) -> Option<Entity> {
    let body = text.strip_prefix('&')?;
    let end = body.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let letter = match &body[..end] {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        other => numbered_letter(other.strip_prefix('#')?)?,
    };
    Some(Entity {
        letter,
        length: end + 2,
    })
}

fn numbered_letter(number: &str) -> Option<char> {
    // Rust's own parsing would take a sign.
    if number.contains('+') {
        return None;
    }
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?).filter(|letter| *letter != '\0')
}

/// What to write after `=` for a value to be read as `text`.
pub(crate) fn value_text(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "#._-,%+".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        quoted(text)
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text, Dialect::Kinetype).replace('"', "&quot;"))
}
