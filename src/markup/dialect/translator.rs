//! One pass over a text in a dialect. Kinetype's own tags stay as they are, so a text may mix the two.

use std::collections::HashMap;
use std::ops::Range;

use super::effects::{FEBUCCI_APPEARANCES, translate_effect};
use super::foreign_tag::{ForeignTag, Translation, enclosed, letter};
use super::placeholders::{Placeholder, smart_string, yarn_variable};
use super::{bbcode, textmeshpro};
use crate::markup::literal::escaped;
use crate::markup::rewrite::{Literals, Rewrite};
use crate::markup::tags::built_in_among;
use crate::markup::token::tokens;
use crate::markup::{Dialect, NameKind, Names, TextWarnings, Token, is_name_letter, is_tag_name};
use crate::runtime::{ProblemKind, limits};

/// A close looks no further than this for its tag, so that the work stays linear.
const DEEPEST_OVERLAP: usize = 16;
/// In bytes: the longest address that a link may take from its own text.
const LONGEST_CONTENT: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::markup) enum Purpose {
    Showing,
    /// Each thing that is written becomes just one tag or one argument, so that an edit can put it back as it was.
    Editing,
}

struct OpenTag {
    /// What closes it, in lower case and with its opening bracket: `[b`.
    key: String,
    /// As it is given to the parser.
    opening: String,
    span: Range<usize>,
}

struct Translator<'a> {
    source: &'a str,
    names: &'a dyn Names,
    dialect: Dialect,
    purpose: Purpose,
    literals: &'a mut Literals,
    warnings: &'a mut TextWarnings,
    out: Rewrite,
    /// The end of what has been written to `out`.
    copied: usize,
    open: Vec<OpenTag>,
    /// Where each close is written, in order, by its tag's key.
    closes: HashMap<String, Vec<Range<usize>>>,
}

/// None where the project has no dialect.
pub(in crate::markup) fn translate(
    source: &str,
    names: &dyn Names,
    purpose: Purpose,
    literals: &mut Literals,
    warnings: &mut TextWarnings,
) -> Option<Rewrite> {
    let dialect = names.dialect();
    if dialect == Dialect::Kinetype {
        return None;
    }
    let mut translator = Translator {
        source,
        names,
        dialect,
        purpose,
        literals,
        warnings,
        out: Rewrite::default(),
        copied: 0,
        open: Vec::new(),
        closes: find_closes(source),
    };
    translator.read_all();
    translator.out.copy(source, translator.copied..source.len());
    Some(translator.out)
}

/// The key and the length of the close that `text` starts with.
fn close_at(text: &str) -> Option<(String, usize)> {
    let ending = match text.as_bytes() {
        [b'[', b'/', ..] => ']',
        [b'<', b'/', ..] => '>',
        [b'{', b'/', ..] => '}',
        _ => return None,
    };
    let rest = text[2..].trim_start_matches('#').trim_start_matches(is_name_letter);
    let name = &text[2..text.len() - rest.len()];
    let after = rest.trim_start_matches(' ').strip_prefix(ending)?;
    Some((key_of(text, name), text.len() - after.len()))
}

fn key_of(written: &str, name: &str) -> String {
    format!("{}{}", &written[..1], name.to_ascii_lowercase())
}

fn find_closes(source: &str) -> HashMap<String, Vec<Range<usize>>> {
    let mut closes: HashMap<String, Vec<Range<usize>>> = HashMap::new();
    let found = source
        .match_indices(['[', '<', '{'])
        .filter_map(|(at, _)| Some((at, close_at(&source[at..])?)));
    for (at, (key, length)) in found.take(limits::TAGS.most as usize) {
        closes.entry(key).or_default().push(at..at + length);
    }
    closes
}

/// `wave` for `<wave speed=2>`.
fn name_of(opening: &str) -> &str {
    opening[1..]
        .split(|letter| !is_name_letter(letter))
        .next()
        .unwrap_or_default()
}

impl Translator<'_> {
    fn read_all(&mut self) {
        let source = self.source;
        let mut own_tags = tokens(source)
            .filter(|token| !matches!(token, Token::Text(_)))
            .peekable();
        let mut at = 0;
        while let Some(offset) = source[at..].find(['[', '<', '{', '\\']) {
            // The parser refuses such a text.
            if self.out.part_count().max(self.open.len()) as u64 > 4 * limits::TAGS.most {
                return;
            }
            at += offset;
            while own_tags.next_if(|token| token.span().start < at).is_some() {}
            let end = match own_tags.next_if(|token| token.span().start == at) {
                Some(Token::Open(tag)) => {
                    let end = self.read_tag(&ForeignTag::of(&tag, source), tag.span.clone());
                    Some(end.unwrap_or(tag.span.end))
                }
                Some(close) => Some(self.read_close(at).unwrap_or(close.span().end)),
                None => self.read_foreign(at),
            };
            at = end.unwrap_or(at + 1);
        }
    }

    /// Reads what starts at `at` and is no tag of Kinetype's. Gives its end, if it is anything.
    fn read_foreign(&mut self, at: usize) -> Option<usize> {
        let rest = &self.source[at..];
        match (self.dialect, rest.as_bytes()) {
            (_, [b'{', b'{', ..]) => Some(at + 2),
            (Dialect::BbCode, [b'\\', bracket @ (b'[' | b']'), ..]) => {
                self.write(letter(char::from(*bracket)), "", at..at + 2)
            }
            (Dialect::BbCode, [b'[', b'/', ..]) | (Dialect::TextMeshPro, [b'{', b'/', ..]) => self.read_close(at),
            (Dialect::BbCode, [b'[', ..]) => {
                let inside = enclosed(rest, b']')?;
                self.read_tag(&ForeignTag::read(inside)?, at..at + inside.len() + 2)
            }
            (Dialect::BbCode, [b'{', ..]) => self.write_placeholder(yarn_variable(rest)?, at),
            (Dialect::TextMeshPro, [b'<', ..]) => {
                let inside = enclosed(rest, b'>')?;
                self.write(
                    textmeshpro::translate_nameless(inside)?,
                    "<color",
                    at..at + inside.len() + 2,
                )
            }
            (Dialect::TextMeshPro, [b'{', ..]) => match smart_string(rest) {
                Some(placeholder) => self.write_placeholder(placeholder, at),
                None => self.read_appearance(at),
            },
            _ => None,
        }
    }

    fn write_placeholder(&mut self, placeholder: Placeholder, at: usize) -> Option<usize> {
        self.write(Translation::Alone(placeholder.markup), "", at..at + placeholder.length)
    }

    /// A `{size}` with no close and no attributes is an argument.
    fn read_appearance(&mut self, at: usize) -> Option<usize> {
        let inside = enclosed(&self.source[at..], b'}')?;
        let span = at..at + inside.len() + 2;
        let mut tag = ForeignTag::read(inside.strip_prefix('#').unwrap_or(inside))?;
        if inside.starts_with('#') {
            tag.name.insert(0, '#');
        }
        let key = key_of("{", &tag.name);
        let is_closed = self
            .next_close(&key, span.end)
            .or(self.next_close("{", span.end))
            .is_some();
        if tag.attributes.is_empty() && !is_closed && !inside.starts_with('#') {
            return None;
        }
        self.write(translate_effect(FEBUCCI_APPEARANCES, &tag, self.names)?, &key, span)
    }

    fn next_close(&self, key: &str, from: usize) -> Option<Range<usize>> {
        let closes = self.closes.get(key)?;
        closes.get(closes.partition_point(|close| close.start < from)).cloned()
    }

    /// What the dialect makes of a tag in these brackets. A project's own style comes first.
    fn translation_of(&self, tag: &ForeignTag, key: &str, content: Option<&str>) -> Option<Translation> {
        match (self.dialect, key.starts_with('[')) {
            _ if self.names.has(NameKind::Style, &tag.name) => None,
            (Dialect::BbCode, true) => bbcode::translate_tag(tag, content, self.names),
            (Dialect::TextMeshPro, false) => textmeshpro::translate_tag(tag, content, self.names),
            _ => None,
        }
    }

    /// None for what is text, such as `[sighs]`.
    fn read_tag(&mut self, tag: &ForeignTag, mut span: Range<usize>) -> Option<usize> {
        let source = self.source;
        let written = &source[span.clone()];
        let key = key_of(written, &tag.name);
        let close = self.next_close(&key, span.end);
        let is_foreign = written.starts_with('[');
        let is_bare = tag.attributes.is_empty() && !tag.self_closing && close.is_none();
        // As in "Press [B]".
        if is_bare && is_foreign && written.contains(|letter: char| letter.is_ascii_uppercase()) {
            return None;
        }
        let is_raw = if is_foreign {
            &bbcode::RAW_TAGS[..]
        } else {
            &textmeshpro::RAW_TAGS
        }
        .contains(&tag.name.as_str());
        let rest = span.end..close.as_ref().map_or(source.len(), |close| close.start);
        let has_content = if is_raw {
            tag.name != "img" || close.is_some()
        } else {
            close.is_some() && rest.len() <= LONGEST_CONTENT
        };
        if let Some(translation) = self.translation_of(tag, &key, has_content.then(|| &source[rest])) {
            if is_raw {
                span.end = close.map_or(source.len(), |close| close.end);
            }
            return self.write(translation, &key, span);
        }
        let built_in = built_in_among(&tag.name, self.names);
        let is_known =
            built_in.is_some() || self.names.is_sure_effect(&tag.name) || self.names.has(NameKind::Style, &tag.name);
        if is_bare && !is_known {
            return None;
        }
        // In these tools a speed with no close lasts until the next one.
        if tag.name == "speed"
            && close.is_none()
            && self.purpose == Purpose::Showing
            && let Some(depth) = self.depth_of(&key)
        {
            self.close_from(depth, span.start..span.start);
        }
        let holds_text = !tag.self_closing && built_in.is_none_or(|known| known.holds_text());
        match tag.as_it_is() {
            Translation::Open(markup) if is_foreign && !holds_text => {
                self.write(Translation::Alone(markup), &key, span)
            }
            translation if is_foreign => self.write(translation, &key, span),
            _ if holds_text => {
                self.open.push(OpenTag {
                    key,
                    opening: written.to_owned(),
                    span: span.clone(),
                });
                Some(span.end)
            }
            _ => Some(span.end),
        }
    }

    fn replace(&mut self, span: Range<usize>, markup: &str) {
        self.out.copy(self.source, self.copied..span.start);
        self.copied = span.end;
        self.out.put(markup, span);
    }

    fn write_literal(&mut self, text: String, span: Range<usize>) {
        let markup = match self.purpose {
            Purpose::Showing => {
                // In a branch of a choice, doubled braces and `#` have meanings of their own.
                let safe: Vec<String> = text.split('#').map(|piece| escaped(piece, self.dialect)).collect();
                safe.join("&#35;").replace("}}", "&#125;").replace("{{", "&#123;")
            }
            Purpose::Editing => self.literals.add(text),
        };
        self.replace(span, &markup);
    }

    /// Gives the end of `span`, for a reader to pass on.
    fn write(&mut self, translation: Translation, key: &str, span: Range<usize>) -> Option<usize> {
        match translation {
            Translation::Open(opening) => {
                self.replace(span.clone(), &opening);
                self.open.push(OpenTag {
                    key: key.to_owned(),
                    opening,
                    span: span.clone(),
                });
            }
            Translation::Alone(markup) => self.replace(span.clone(), &markup),
            Translation::Literal(text) => self.write_literal(text, span.clone()),
            Translation::Unmatched(mend) => {
                self.warnings.add(span.clone(), ProblemKind::NoEffect, || {
                    let ending = if key.starts_with('[') { ']' } else { '>' };
                    format!("Kinetype has nothing like {key}{ending}, so it changes nothing; {mend}")
                });
                self.write_literal(String::new(), span.clone());
            }
        }
        Some(span.end)
    }

    fn depth_of(&self, key: &str) -> Option<usize> {
        let nearest = self.open.len().saturating_sub(DEEPEST_OVERLAP)..self.open.len();
        nearest.rev().find(|depth| self.open[*depth].key == key)
    }

    fn read_close(&mut self, at: usize) -> Option<usize> {
        let (key, length) = close_at(&self.source[at..])?;
        let span = at..at + length;
        if key == "<" {
            self.open.pop();
        } else if key == "[" {
            let closes = "</>".repeat(self.open.drain(..).count().max(1));
            self.replace(span.clone(), &closes);
        } else if let Some(depth) = self.depth_of(&key) {
            self.close_from(depth, span.clone());
        } else if key == "{" {
            let depth = self
                .open
                .len()
                .checked_sub(1)
                .filter(|last| self.open[*last].key.starts_with('{'))?;
            self.close_from(depth, span.clone());
        } else {
            self.write_stray_close(&key, span.clone())?;
        }
        Some(span.end)
    }

    fn write_stray_close(&mut self, key: &str, span: Range<usize>) -> Option<()> {
        let tag = ForeignTag {
            name: key[1..].to_owned(),
            attributes: Vec::new(),
            self_closing: false,
        };
        if let Some(Translation::Unmatched(_)) = self.translation_of(&tag, key, None) {
            self.write_literal(String::new(), span);
        } else if key.starts_with('[') && is_tag_name(&tag.name) {
            self.replace(span, &format!("</{}>", tag.name));
        } else {
            return None;
        }
        Some(())
    }

    /// These tools' tags may overlap, and Kinetype's must nest: those inside are closed, then opened again.
    fn close_from(&mut self, depth: usize, span: Range<usize>) {
        let inner = self.open.split_off(depth + 1);
        let Some(closed) = self.open.pop() else { return };
        let close = format!("</{}>", name_of(&closed.opening));
        if self.purpose == Purpose::Editing {
            return self.replace(span, &close);
        }
        self.replace(span, &("</>".repeat(inner.len()) + &close));
        for tag in inner {
            self.out.put(&tag.opening, tag.span.clone());
            self.open.push(tag);
        }
    }
}
