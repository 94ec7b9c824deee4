//! Writing a text with one branch of each choice, or with all of them.

use std::ops::Range;

use icu_decimal::input::Decimal;

use super::choices::{Branch, ChoiceKind, MessagePart, TextChoice};
use super::count::write_number;
use super::plural_language::PluralLanguage;
use super::rewrite::{Literals, Rewrite};
use super::{ArgumentValues, TextWarnings};
use crate::runtime::ProblemKind;

/// With more digits a number would not fit an `i128`.
const MOST_DIGITS: usize = 27;

/// The languages of a text, as canonical codes.
#[derive(Clone, Copy, Default)]
pub(crate) struct TextLocales<'a> {
    /// The reader's, which says how numbers are written.
    pub shown: Option<&'a str>,
    /// That of its words, which says what plural forms there are. It differs where a translation is missing.
    pub written: Option<&'a str>,
}

pub(super) struct Chooser<'a> {
    pub source: &'a str,
    pub arguments: &'a dyn ArgumentValues,
    pub locales: TextLocales<'a>,
    pub literals: &'a mut Literals,
    pub warnings: &'a mut TextWarnings,
}

/// The branch to show, and the markup that stands for `#` in it.
struct Chosen<'a> {
    branch: &'a Branch,
    number: Option<String>,
}

impl Chooser<'_> {
    /// Writes `span`, which holds `parts`. `number` stands for `#`.
    pub fn write(&mut self, span: Range<usize>, parts: &[MessagePart], number: Option<&str>, out: &mut Rewrite) {
        let mut copied = span.start;
        for part in parts {
            match (part, number) {
                (MessagePart::Number(at), Some(number)) => {
                    out.copy(self.source, copied..*at);
                    out.put(number, part.span());
                }
                (MessagePart::Choice(choice), _) => {
                    out.copy(self.source, copied..choice.span.start);
                    let Chosen { branch, number: own } = self.choose(choice);
                    self.write(branch.body.clone(), &branch.parts, own.as_deref().or(number), out);
                }
                _ => continue,
            }
            copied = part.span().end;
        }
        out.copy(self.source, copied..span.end);
    }

    fn choose<'c>(&mut self, choice: &'c TextChoice) -> Chosen<'c> {
        let source = self.source;
        let name = &source[choice.name.clone()];
        let selector_of = |branch: &Branch| source[branch.selector.clone()].to_lowercase();
        let named = |wanted: &str| choice.branches.iter().find(|branch| selector_of(branch) == wanted);
        let other = named("other").unwrap_or(&choice.branches[0]);
        let is_select = choice.kind == ChoiceKind::Select;
        let Some(value) = self.arguments.value_of(name) else {
            self.warnings
                .add(choice.name.clone(), ProblemKind::MissingArgument, || {
                    format!("{{{name}}} has no value, so its branch \"other\" shows; give the argument one")
                });
            let number = (!is_select).then(|| self.literals.add(format!("{{{name}}}")));
            return Chosen { branch: other, number };
        };
        if is_select {
            let branch = named(&value.trim().to_lowercase()).unwrap_or(other);
            return Chosen { branch, number: None };
        }
        let Some(number) = less_offset(value.trim(), choice.offset) else {
            self.warnings.add(choice.name.clone(), ProblemKind::BadValue, || {
                format!("{{{name}}} is not a number, so its branch \"other\" shows; give it one such as 3 or 1.5")
            });
            return Chosen {
                branch: other,
                number: Some(format!("{{{name}}}")),
            };
        };
        let is_exact = |branch: &&Branch| {
            let exact = source[branch.selector.clone()].strip_prefix('=');
            exact.is_some_and(|exact| exact.trim().parse::<f64>() == value.trim().parse())
        };
        let by_category = || named(language_of(choice, self.locales.written).category(&number));
        Chosen {
            branch: choice
                .branches
                .iter()
                .find(is_exact)
                .or_else(by_category)
                .unwrap_or(other),
            number: Some(self.literals.add(write_number(&number, self.locales.shown))),
        }
    }
}

pub(super) fn language_of(choice: &TextChoice, code: Option<&str>) -> PluralLanguage {
    match choice.kind {
        ChoiceKind::Ordinal => PluralLanguage::ordinal(code),
        _ => PluralLanguage::new(code),
    }
}

/// It keeps its decimals, since 1 and 1.0 take different forms. None unless `value` is digits, a sign and a point.
fn less_offset(value: &str, offset: u32) -> Option<Decimal> {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    if value.len() > MOST_DIGITS || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let in_last_decimals: i128 = format!("{whole}{fraction}").parse().ok()?;
    let decimals = fraction.len() as u8;
    let mut number = Decimal::from(in_last_decimals - i128::from(offset) * 10_i128.pow(decimals.into()));
    number.multiply_pow10(-i16::from(decimals));
    number.pad_end(-i16::from(decimals));
    number.trim_start();
    Some(number)
}

/// Writes `span` with every branch of each choice in turn. A plural also leaves its `{name}`.
pub(super) fn write_all_branches(source: &str, span: Range<usize>, parts: &[MessagePart], out: &mut Rewrite) {
    let mut copied = span.start;
    for part in parts {
        let MessagePart::Choice(choice) = part else { continue };
        out.copy(source, copied..choice.span.start);
        if choice.kind != ChoiceKind::Select {
            out.put(&format!("{{{}}}", &source[choice.name.clone()]), choice.name.clone());
        }
        for branch in &choice.branches {
            write_all_branches(source, branch.body.clone(), &branch.parts, out);
            out.put(" ", branch.body.end..branch.body.end + 1);
        }
        copied = choice.span.end;
    }
    out.copy(source, copied..span.end);
}
