//! A text as the tag parser reads it: with a dialect's tags translated, and each choice made.

use std::borrow::Cow;
use std::ops::Range;

use super::builder::TreeBuilder;
use super::choices::{ChoiceKind, MessagePart, read_message, visit_parts};
use super::choosing::{Chooser, TextLocales, language_of, write_all_branches};
use super::dialect::{Purpose, translate};
use super::literal::{TextDecoder, TextSyntax};
use super::rewrite::{Literals, Rewrite};
use super::token::{Token, tokens};
use super::{ArgumentValues, Dialect, KeptLines, Names, ParsedText, TextWarnings};
use crate::runtime::{Problem, ProblemKind};

/// In bytes. In a longer text, only the branches that show are checked.
const LONGEST_CHECKED_TEXT: usize = 100_000;

/// Fails only for a text over the limits. Every span in the result is in `source`.
pub(crate) fn parse(
    source: &str,
    names: &dyn Names,
    arguments: &dyn ArgumentValues,
    locales: TextLocales<'_>,
    lines: &mut KeptLines,
) -> Result<ParsedText, Problem> {
    let mut native = NativeText::new(source, names, arguments, locales, Purpose::Showing);
    let mut parsed = TreeBuilder::of_markup(native.decoder(), names, locales.shown)?.finish(lines)?;
    if !native.steps.is_empty() {
        let of_nodes = parsed.nodes.iter_mut().map(|node| &mut node.span);
        let of_marks = parsed.marks.iter_mut().map(|mark| &mut mark.span);
        for span in of_nodes.chain(of_marks).chain(parsed.warnings.spans_mut()) {
            *span = native.source_span(span.clone());
        }
    }
    parsed.warnings.add_new(std::mem::take(&mut native.warnings));
    Ok(parsed)
}

pub(super) struct NativeText<'a> {
    source: &'a str,
    arguments: &'a dyn ArgumentValues,
    /// Each is made from the one before, and the first from the source. Most texts need none.
    steps: Vec<Rewrite>,
    literals: Literals,
    /// Their spans are in the source.
    warnings: TextWarnings,
}

/// A text's own arguments, and those that stand for literal text.
struct AllArguments<'a> {
    own: &'a dyn ArgumentValues,
    literals: &'a Literals,
}

impl ArgumentValues for AllArguments<'_> {
    fn value_of(&self, name: &str) -> Option<&str> {
        self.literals.value_of(name).or_else(|| self.own.value_of(name))
    }
}

impl ArgumentValues for NativeText<'_> {
    fn value_of(&self, name: &str) -> Option<&str> {
        self.literals.value_of(name).or_else(|| self.arguments.value_of(name))
    }
}

impl<'a> NativeText<'a> {
    /// A text that is left as it is.
    pub fn unchanged(source: &'a str, arguments: &'a dyn ArgumentValues) -> Self {
        Self {
            source,
            arguments,
            steps: Vec::new(),
            literals: Literals::default(),
            warnings: TextWarnings::default(),
        }
    }

    pub fn new(
        source: &'a str,
        names: &dyn Names,
        arguments: &'a dyn ArgumentValues,
        locales: TextLocales<'_>,
        purpose: Purpose,
    ) -> Self {
        let mut native = Self::unchanged(source, arguments);
        let mut earlier_steps = Vec::from_iter(translate(
            source,
            names,
            purpose,
            &mut native.literals,
            &mut native.warnings,
        ));
        let translated = earlier_steps.last().map_or(source, |step| &step.text);
        earlier_steps.extend(with_inert_brackets(translated));
        let text = earlier_steps.last().map_or(source, |step| &step.text);
        let mut warnings = TextWarnings::default();
        let mut choices = read_message(text, &mut warnings);
        choices.retain(|part| matches!(part, MessagePart::Choice(_)));
        let mut chosen = Rewrite::default();
        if !choices.is_empty() {
            let mut chooser = Chooser {
                source: text,
                arguments,
                locales,
                literals: &mut native.literals,
                warnings: &mut warnings,
            };
            match purpose {
                Purpose::Showing => {
                    chooser.write(0..text.len(), &choices, None, &mut chosen);
                    check_every_branch(&mut chooser, &choices, names);
                }
                Purpose::Editing => write_each_as_one_letter(&mut chooser, &choices, names, &mut chosen),
            }
        }
        native.steps = earlier_steps;
        for span in warnings.spans_mut() {
            *span = native.source_span(span.clone());
        }
        native.warnings.add_new(warnings);
        if !choices.is_empty() {
            native.steps.push(chosen);
        }
        native
    }

    pub fn text(&self) -> &str {
        self.steps.last().map_or(self.source, |step| &step.text)
    }

    pub fn decoder(&self) -> TextDecoder<'_> {
        TextDecoder {
            source: self.text(),
            syntax: TextSyntax::Markup,
            arguments: self,
        }
    }

    pub fn is_source(&self) -> bool {
        self.steps.is_empty()
    }

    /// What some bytes of the text stand for in the source.
    pub fn source_span(&self, span: Range<usize>) -> Range<usize> {
        self.steps.iter().rev().fold(span, |span, step| step.source_span(span))
    }
}

/// Escapes each `<` that is text, and that the branch of a choice after it might make a tag of. None if there is none.
fn with_inert_brackets(text: &str) -> Option<Rewrite> {
    // Every choice has a comma.
    if !text.contains('<') || !text.contains(',') {
        return None;
    }
    let mut brackets = Vec::new();
    let mut searched = 0;
    for part in read_message(text, &mut TextWarnings::default()) {
        let MessagePart::Choice(choice) = part else { continue };
        let last = text[searched..choice.span.start]
            .rfind(['<', '>'])
            .map(|offset| searched + offset);
        brackets.extend(last.filter(|at| text[*at..].starts_with('<')));
        searched = choice.span.end;
    }
    if brackets.is_empty() {
        return None;
    }
    let mut inert = Rewrite::default();
    let mut copied = 0;
    for token in tokens(text) {
        let Token::Text(span) = token else { continue };
        let later = &brackets[brackets.partition_point(|at| *at < span.start)..];
        for &at in later.iter().take_while(|at| **at < span.end) {
            inert.copy(text, copied..at);
            inert.put("&lt;", at..at + 1);
            copied = at + 1;
        }
    }
    inert.copy(text, copied..text.len());
    (copied > 0).then_some(inert)
}

fn built<'a>(
    markup: &'a str,
    arguments: &'a AllArguments<'a>,
    names: &'a dyn Names,
    locale: Option<&'a str>,
) -> Option<TreeBuilder<'a>> {
    let decoder = TextDecoder {
        source: markup,
        syntax: TextSyntax::Markup,
        arguments,
    };
    TreeBuilder::of_markup(decoder, names, locale).ok()
}

/// A fault in a branch would otherwise show only once a game reaches that count.
fn check_every_branch(chooser: &mut Chooser<'_>, choices: &[MessagePart], names: &dyn Names) {
    if chooser.source.len() > LONGEST_CHECKED_TEXT {
        return;
    }
    let mut all = Rewrite::default();
    write_all_branches(chooser.source, 0..chooser.source.len(), choices, &mut all);
    let arguments = AllArguments {
        own: chooser.arguments,
        literals: chooser.literals,
    };
    let Some(builder) = built(&all.text, &arguments, names, None) else {
        return;
    };
    for warning in builder.parsed.warnings.in_text_order() {
        let span = all.source_span(warning.span.clone());
        let is_in_choice = choices.iter().any(|choice| choice.span().contains(&span.start));
        if is_in_choice && warning.kind != ProblemKind::MissingArgument {
            chooser.warnings.add(span, warning.kind, || warning.message.clone());
        }
    }
}

/// As with an argument, an edit then takes a choice whole or leaves it whole.
fn write_each_as_one_letter(chooser: &mut Chooser<'_>, choices: &[MessagePart], names: &dyn Names, out: &mut Rewrite) {
    let mut copied = 0;
    for choice in choices {
        let mut shown = Rewrite::default();
        chooser.write(choice.span(), std::slice::from_ref(choice), None, &mut shown);
        let arguments = AllArguments {
            own: chooser.arguments,
            literals: chooser.literals,
        };
        let plain = built(&shown.text, &arguments, names, chooser.locales.shown).map(|builder| builder.plain);
        out.copy(chooser.source, copied..choice.span().start);
        out.put(&chooser.literals.add(plain.unwrap_or_default()), choice.span());
        copied = choice.span().end;
    }
    out.copy(chooser.source, copied..chooser.source.len());
}

fn translated(source: &str, names: &dyn Names) -> Option<Rewrite> {
    translate(
        source,
        names,
        Purpose::Showing,
        &mut Literals::default(),
        &mut TextWarnings::default(),
    )
}

/// A text with Kinetype's tags in place of the dialect's.
pub(crate) fn in_own_tags<'a>(source: &'a str, names: &dyn Names) -> Cow<'a, str> {
    translated(source, names).map_or(Cow::Borrowed(source), |translated| Cow::Owned(translated.text))
}

/// Where a text has the tags of a dialect, as far as can be told without its project.
pub(crate) fn dialect_spans(source: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut literals = Literals::default();
    let translated = translate(
        source,
        &dialect,
        Purpose::Editing,
        &mut literals,
        &mut TextWarnings::default(),
    );
    translated.iter().flat_map(Rewrite::replaced_spans).collect()
}

/// Gives `find` a text in Kinetype's tags, and gives back where the words that it finds there are in the source.
pub(crate) fn find_in_own_tags(
    source: &str,
    names: &dyn Names,
    find: impl FnOnce(&str) -> Vec<Range<usize>>,
) -> Vec<Range<usize>> {
    let Some(translated) = translated(source, names) else {
        return find(source);
    };
    let in_source = |span: Range<usize>| {
        let around = translated.source_span(span.clone());
        let word = translated.text[span].to_ascii_lowercase();
        if word.is_empty() {
            return around.is_empty().then_some(around);
        }
        let start = around.start + source[around].to_ascii_lowercase().rfind(&word)?;
        Some(start..start + word.len())
    };
    let mut spans: Vec<_> = find(&translated.text).into_iter().filter_map(in_source).collect();
    // A tag that overlaps another is opened twice.
    spans.sort_by_key(|span| span.start);
    spans.dedup();
    spans
}

/// A text in Kinetype's tags, with every branch of each choice in turn. It holds all that the text may ever show.
pub(crate) fn with_all_branches(source: &str, names: &dyn Names) -> String {
    let text = in_own_tags(source, names);
    let mut all = Rewrite::default();
    write_all_branches(
        &text,
        0..text.len(),
        &read_message(&text, &mut TextWarnings::default()),
        &mut all,
    );
    all.text
}

/// A warning for each form that a language has for everyday counts, and a plural in its text lacks.
pub(crate) fn missing_plural_forms(source: &str, names: &dyn Names, code: &str) -> Vec<Problem> {
    let text = in_own_tags(source, names);
    let mut warnings = Vec::new();
    visit_parts(&read_message(&text, &mut TextWarnings::default()), &mut |part| {
        let MessagePart::Choice(choice) = part else { return };
        // With no branch but `other`, it only has its number written.
        if choice.kind == ChoiceKind::Select || choice.branches.len() == 1 {
            return;
        }
        let selectors = choice
            .branches
            .iter()
            .map(|branch| text[branch.selector.clone()].to_lowercase());
        let mut covered: Vec<String> = selectors.collect();
        for (count, category) in language_of(choice, Some(code)).everyday_counts() {
            let count = u64::from(count) + u64::from(choice.offset);
            if !covered
                .iter()
                .any(|selector| selector == category || *selector == format!("={count}"))
            {
                let name = &text[choice.name.clone()];
                let message = format!(
                    "the plural of {{{name}}} lacks the branch \"{category}\", which \"{code}\" uses for {count}; add it"
                );
                warnings.push(Problem::warning(ProblemKind::Translation, message));
                covered.push(category.to_owned());
            }
        }
    });
    warnings
}
