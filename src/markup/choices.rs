//! Reading `{n, plural, …}`, `{n, selectordinal, …}` and `{g, select, …}`. Every range is in bytes.

use std::cell::OnceCell;
use std::ops::Range;

use super::TextWarnings;
use super::literal::{argument_name, name_at};
use super::plural_language::CATEGORIES;
use super::token::{Token, tokens};
use crate::runtime::ProblemKind;

/// It bounds both the recursion and how often a faulty text is read again.
const DEEPEST_CHOICE: usize = 32;
const EXAMPLE: &str = "{n, plural, one {# coin} other {# coins}}";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ChoiceKind {
    Plural,
    Ordinal,
    Select,
}

pub(super) struct TextChoice {
    pub span: Range<usize>,
    /// The name of the argument that decides.
    pub name: Range<usize>,
    pub kind: ChoiceKind,
    pub offset: u32,
    /// One of them is `other`.
    pub branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub selector: Range<usize>,
    /// Without its braces.
    pub body: Range<usize>,
    pub parts: Vec<MessagePart>,
}

/// What a text or a branch holds besides plain markup, in order.
pub(super) enum MessagePart {
    /// A `{name}`, with its braces.
    Argument(Range<usize>),
    /// A `#` at this byte.
    Number(usize),
    Choice(TextChoice),
}

struct Fault {
    span: Range<usize>,
    cause: String,
}

struct ChoiceReader<'a> {
    source: &'a str,
    /// A `#` in one of these is a colour's.
    tags: OnceCell<Vec<Range<usize>>>,
}

/// What stands before a choice's branches.
struct Head {
    name: Range<usize>,
    /// As written. It may be no kind.
    kind: Range<usize>,
}

/// The arguments and choices of a text. A choice with a fault warns, and stays text.
pub(super) fn read_message(source: &str, warnings: &mut TextWarnings) -> Vec<MessagePart> {
    let reader = ChoiceReader {
        source,
        tags: OnceCell::new(),
    };
    let mut parts = Vec::new();
    let mut at = 0;
    while let Some(offset) = source[at..].find('{') {
        at += offset;
        match reader.after_brace(at, 0) {
            Ok(Some(part)) => {
                at = part.span().end;
                parts.push(part);
            }
            Ok(None) => at += if source[at..].starts_with("{{") { 2 } else { 1 },
            Err(Fault { span, cause }) => {
                warnings.add(span, ProblemKind::Syntax, || {
                    format!("{cause}, so the whole choice shows as it is written")
                });
                at += 1;
            }
        }
    }
    parts
}

/// Calls `visit` with each part, and with those inside it.
pub(super) fn visit_parts<'a>(parts: &'a [MessagePart], visit: &mut impl FnMut(&'a MessagePart)) {
    for part in parts {
        visit(part);
        if let MessagePart::Choice(choice) = part {
            choice
                .branches
                .iter()
                .for_each(|branch| visit_parts(&branch.parts, visit));
        }
    }
}

/// Where a text names each argument, be it in a `{name}` or at the head of a choice.
pub(crate) fn argument_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    visit_parts(
        &read_message(text, &mut TextWarnings::default()),
        &mut |part| match part {
            MessagePart::Argument(span) => spans.push(span.start + 1..span.end - 1),
            MessagePart::Choice(choice) => spans.push(choice.name.clone()),
            MessagePart::Number(_) => {}
        },
    );
    spans
}

pub(crate) fn argument_names(text: &str) -> Vec<&str> {
    argument_spans(text).into_iter().map(|span| &text[span]).collect()
}

/// Takes markup whose braces are all entities, as a cue's are, and makes real ones of those in its choices.
pub(crate) fn with_live_choices(markup: String) -> String {
    const BRACES: [(&str, &str); 2] = [("{", "&#123;"), ("}", "&#125;")];
    let live = BRACES
        .iter()
        .fold(markup.clone(), |text, (brace, entity)| text.replace(entity, brace));
    let escaped = |text: &str| {
        BRACES
            .iter()
            .fold(text.to_owned(), |text, (brace, entity)| text.replace(brace, entity))
    };
    let mut written = String::new();
    let mut copied = 0;
    for part in read_message(&live, &mut TextWarnings::default()) {
        if let MessagePart::Choice(TextChoice { span, .. }) = part {
            written += &escaped(&live[copied..span.start]);
            copied = span.end;
            written += &live[span];
        }
    }
    if copied == 0 {
        markup
    } else {
        written + &escaped(&live[copied..])
    }
}

/// The bytes of a text that steer it and are not shown: arguments, and all of a choice but its branches' own words.
pub(crate) fn steering_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    visit_parts(&read_message(text, &mut TextWarnings::default()), &mut |part| {
        let mut span = part.span();
        if let MessagePart::Choice(choice) = part {
            for branch in &choice.branches {
                spans.push(span.start..branch.body.start);
                span.start = branch.body.end;
            }
        }
        spans.push(span);
    });
    spans
}

impl MessagePart {
    pub fn span(&self) -> Range<usize> {
        match self {
            Self::Argument(span) | Self::Choice(TextChoice { span, .. }) => span.clone(),
            Self::Number(at) => *at..at + 1,
        }
    }
}

impl ChoiceReader<'_> {
    fn after_spaces(&self, at: usize) -> usize {
        self.source.len() - self.source[at..].trim_start().len()
    }

    /// The name that starts after any spaces. It may be empty.
    fn word(&self, at: usize) -> Range<usize> {
        let start = self.after_spaces(at);
        start..start + name_at(&self.source[start..]).len()
    }

    fn after(&self, at: usize, expected: char) -> Option<usize> {
        let at = self.after_spaces(at);
        self.source[at..].starts_with(expected).then_some(at + 1)
    }

    /// What the brace at `at` begins, if anything. `depth` counts the choices around it.
    fn after_brace(&self, at: usize, depth: usize) -> Result<Option<MessagePart>, Fault> {
        if let Some(name) = argument_name(&self.source[at..]) {
            return Ok(Some(MessagePart::Argument(at..at + name.len() + 2)));
        }
        let name = self.word(at + 1);
        let after_comma = match self.after(name.end, ',') {
            Some(place) if !name.is_empty() => place,
            _ => return Ok(None),
        };
        let kind = self.word(after_comma);
        Ok(self.choice(at, Head { name, kind }, depth)?.map(MessagePart::Choice))
    }

    fn choice(&self, start: usize, head: Head, depth: usize) -> Result<Option<TextChoice>, Fault> {
        let fault = |cause: String| Fault {
            span: start..head.kind.end,
            cause,
        };
        let written = self.source[head.kind.clone()].to_lowercase();
        let branches_start = self.after(head.kind.end, ',');
        let kind = match written.as_str() {
            "plural" => ChoiceKind::Plural,
            "selectordinal" => ChoiceKind::Ordinal,
            "select" => ChoiceKind::Select,
            _ if branches_start.is_some_and(|at| self.starts_branch(at)) => {
                return Err(fault(format!("\"{written}\" is not plural, selectordinal or select")));
            }
            _ => return Ok(None),
        };
        if depth == DEEPEST_CHOICE {
            return Err(fault(format!("choices nest at most {DEEPEST_CHOICE} deep")));
        }
        let at = branches_start.ok_or_else(|| fault(format!("a comma must follow \"{written}\", as in {EXAMPLE}")))?;
        let mut choice = TextChoice {
            span: start..at,
            name: head.name.clone(),
            kind,
            offset: 0,
            branches: Vec::new(),
        };
        self.read_offset(&mut choice)?;
        while self.after(choice.span.end, '}').is_none() {
            if self.after_spaces(choice.span.end) == self.source.len() {
                return Err(fault(format!("this {written} lacks its last }}")));
            }
            let branch = self.branch(choice.span.end, kind, depth)?;
            choice.span.end = branch.body.end + 1;
            choice.branches.push(branch);
        }
        choice.span.end = self.after_spaces(choice.span.end) + 1;
        let is_other = |branch: &Branch| self.source[branch.selector.clone()].eq_ignore_ascii_case("other");
        if !choice.branches.iter().any(is_other) {
            return Err(fault(format!(
                "this {written} lacks a branch other {{…}} for all other values"
            )));
        }
        Ok(Some(choice))
    }

    fn starts_branch(&self, at: usize) -> bool {
        let selector = self.word(self.after(at, '=').unwrap_or(at));
        !selector.is_empty() && self.after(selector.end, '{').is_some()
    }

    fn read_offset(&self, choice: &mut TextChoice) -> Result<(), Fault> {
        let word = self.word(choice.span.end);
        let is_offset = choice.kind != ChoiceKind::Select && self.source[word.clone()].eq_ignore_ascii_case("offset");
        if is_offset && let Some(after_colon) = self.after(word.end, ':') {
            let number = self.word(after_colon);
            choice.offset = self.source[number.clone()].parse().map_err(|_| Fault {
                span: word.start..number.end,
                cause: "an offset must be a whole number, as in offset:1".to_owned(),
            })?;
            choice.span.end = number.end;
        }
        Ok(())
    }

    fn branch(&self, at: usize, kind: ChoiceKind, depth: usize) -> Result<Branch, Fault> {
        let after_equals = self.after(at, '=');
        let word = self.word(after_equals.unwrap_or(at));
        let selector = self.after_spaces(at)..word.end;
        let written = &self.source[word.clone()];
        let fault = |cause: String| Fault {
            span: selector.start..self.source.ceil_char_boundary(selector.end.max(selector.start + 1)),
            cause,
        };
        let start = if word.is_empty() {
            None
        } else {
            self.after(word.end, '{')
        };
        let Some(start) = start else {
            return Err(fault(format!(
                "a branch or the last }} must come here, as in {EXAMPLE}"
            )));
        };
        let is_known = match after_equals {
            Some(_) => written.parse::<f64>().is_ok(),
            None => CATEGORIES.iter().any(|category| category.eq_ignore_ascii_case(written)),
        };
        if kind != ChoiceKind::Select && !is_known {
            let categories = CATEGORIES.join(", ");
            return Err(fault(format!(
                "\"{written}\" is none of {categories}, nor an exact number such as =0"
            )));
        }
        let mut branch = Branch {
            selector: selector.clone(),
            body: start..start,
            parts: Vec::new(),
        };
        match self.read_body(&mut branch, depth)? {
            Some(end) => branch.body.end = end,
            None => return Err(fault(format!("the branch \"{written}\" lacks its }}"))),
        }
        Ok(branch)
    }

    /// Gives the place of the brace that ends it.
    fn read_body(&self, branch: &mut Branch, depth: usize) -> Result<Option<usize>, Fault> {
        let mut at = branch.body.start;
        // Of braces that begin nothing, and so are text.
        let mut open_braces = 0;
        while let Some(offset) = self.source[at..].find(['{', '}', '#']) {
            at += offset;
            let rest = &self.source[at..];
            if rest.starts_with("{{") {
                at += 1;
            } else if rest.starts_with('#') {
                if self.is_number_sign(at, branch.body.start) {
                    branch.parts.push(MessagePart::Number(at));
                }
            } else if rest.starts_with('}') {
                if open_braces == 0 {
                    return Ok(Some(at));
                }
                open_braces -= 1;
            } else if let Some(part) = self.after_brace(at, depth + 1)? {
                at = part.span().end - 1;
                branch.parts.push(part);
            } else {
                open_braces += 1;
            }
            at += 1;
        }
        Ok(None)
    }

    /// False in an entity such as `&#35;`, and in a tag of the branch, as in `<color=#f00>`.
    fn is_number_sign(&self, at: usize, branch_start: usize) -> bool {
        let tags = self.tags.get_or_init(|| {
            let opening = tokens(self.source).filter(|token| matches!(token, Token::Open(_)));
            opening.map(|token| token.span()).collect()
        });
        let tag = tags[..tags.partition_point(|tag| tag.start < at)].last();
        let is_in_tag = tag.is_some_and(|tag| tag.start >= branch_start && at < tag.end);
        !is_in_tag && !self.source[..at].ends_with('&')
    }
}
