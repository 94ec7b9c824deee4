//! A text that is made from another, and that remembers where each part of it came from.

use std::ops::Range;

/// No one would give an argument such a name.
const LITERAL_PREFIX: &str = "-.-";

#[derive(Default)]
pub(super) struct Rewrite {
    pub text: String,
    /// In the order of the text. None is empty.
    parts: Vec<RewrittenPart>,
}

struct RewrittenPart {
    /// In bytes of the text.
    start: usize,
    source: Range<usize>,
    is_copy: bool,
}

/// Texts that a rewrite holds as arguments, so that they are never read as markup.
#[derive(Default)]
pub(super) struct Literals(Vec<String>);

impl Rewrite {
    pub fn copy(&mut self, source: &str, span: Range<usize>) {
        self.push(&source[span.clone()], span, true);
    }

    /// Adds a text that stands for `span` of the source as a whole.
    pub fn put(&mut self, text: &str, span: Range<usize>) {
        self.push(text, span, false);
    }

    fn push(&mut self, text: &str, source: Range<usize>, is_copy: bool) {
        if !text.is_empty() {
            let start = self.text.len();
            self.parts.push(RewrittenPart { start, source, is_copy });
            self.text.push_str(text);
        }
    }

    /// The bytes of the source that were not copied.
    pub fn replaced_spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.parts
            .iter()
            .filter(|part| !part.is_copy)
            .map(|part| part.source.clone())
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// What some bytes of the text stand for in the source.
    pub fn source_span(&self, span: Range<usize>) -> Range<usize> {
        let part_at = |byte: usize| self.parts[..self.parts.partition_point(|part| part.start <= byte)].last();
        let (Some(first), Some(last)) = (part_at(span.start), part_at(span.end.saturating_sub(1))) else {
            return 0..0;
        };
        let within = |part: &RewrittenPart, byte: usize| part.source.start + byte - part.start;
        let start = if first.is_copy {
            within(first, span.start)
        } else {
            first.source.start
        };
        let end = if last.is_copy {
            within(last, span.end)
        } else {
            last.source.end
        };
        start..end.max(start)
    }
}

impl Literals {
    /// Gives the markup that shows `text`.
    pub fn add(&mut self, text: String) -> String {
        self.0.push(text);
        format!("{{{LITERAL_PREFIX}{}}}", self.0.len() - 1)
    }

    pub fn value_of(&self, name: &str) -> Option<&str> {
        let index: usize = name.strip_prefix(LITERAL_PREFIX)?.parse().ok()?;
        self.0.get(index).map(String::as_str)
    }
}
