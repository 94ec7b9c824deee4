//! Reading the values of a built-in tag's attributes.

use std::ops::Range;

use super::TextWarnings;
use crate::runtime::ProblemKind;

/// Larger numbers in a tag are mistakes.
pub(super) const LARGEST_NUMBER: f64 = 1e8;

/// An attribute as a tag gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TagAttribute {
    /// In lower case; `value` for the short form.
    pub name: String,
    /// With its entities and arguments replaced.
    pub value: String,
}

/// An attribute that a built-in tag takes.
pub(crate) struct AttributeSpec {
    /// The usual name, then the others that it goes by. `value` is also the short form, as in `<size=20>`.
    pub names: &'static [&'static str],
    /// What it holds, as a message names it.
    pub holds: &'static str,
}

/// One use of a built-in tag, as its row of the table reads it.
pub(crate) struct AttributeReader<'a> {
    pub(super) tag_name: &'static str,
    pub(super) example: &'static str,
    pub(super) specs: &'static [AttributeSpec],
    pub(super) given: &'a [TagAttribute],
    pub(super) span: Range<usize>,
    pub(super) warnings: &'a mut TextWarnings,
}

/// The value of the last attribute that has one of `names`.
pub(super) fn value_among<'a>(attributes: &'a [TagAttribute], names: &[&str]) -> Option<&'a str> {
    let found = attributes
        .iter()
        .rfind(|attribute| names.contains(&attribute.name.as_str()))?;
    Some(found.value.trim())
}

/// Whether `text` is a number, perhaps with a unit, that is too far from 0.
fn is_over_the_limit(text: &str) -> bool {
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
    digits.parse().is_ok_and(|number: f64| number.abs() > LARGEST_NUMBER)
}

impl AttributeReader<'_> {
    fn spec(&self, name: &str) -> &'static AttributeSpec {
        let found = self.specs.iter().find(|spec| spec.names[0] == name);
        found.expect("a tag reads only the attributes that its row lists")
    }

    pub(super) fn has(&self, name: &str) -> bool {
        value_among(self.given, self.spec(name).names).is_some()
    }

    /// Reads an attribute with `parse`. A missing or bad value warns.
    pub(super) fn required<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let AttributeSpec { names, holds } = self.spec(name);
        let Self { tag_name, example, .. } = *self;
        let Some(text) = value_among(self.given, names) else {
            self.warn(ProblemKind::MissingValue, || {
                format!("<{tag_name}> is ignored: it needs {holds}; write it like {example}")
            });
            return None;
        };
        let value = parse(text);
        if value.is_none() {
            self.warn(ProblemKind::BadValue, || {
                let with_point = text.replace(',', ".");
                let without_commas = text.replace(',', "");
                if has_thousands_commas(text) && parse(&without_commas).is_some() {
                    format!("<{tag_name}> is ignored: \"{text}\" has a comma; write {without_commas}")
                } else if parse(&with_point).is_some() {
                    format!("<{tag_name}> is ignored: \"{text}\" has a comma; write {with_point}")
                } else if is_over_the_limit(text) && parse("1").is_some() {
                    format!(
                        "<{tag_name}> is ignored: {text} is past the limit of {LARGEST_NUMBER}; write it like {example}"
                    )
                } else {
                    format!("<{tag_name}> is ignored: \"{text}\" is not {holds}; write it like {example}")
                }
            });
        }
        value
    }

    /// Reads an attribute that may be left out. A bad value warns.
    pub(super) fn optional<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        if self.has(name) {
            self.required(name, parse)
        } else {
            None
        }
    }

    /// Whether `style` is all that the tag gives, as in `<color style=danger>`.
    pub(super) fn has_only_style(&self) -> bool {
        matches!(self.given, [only] if only.name == "style")
    }

    pub(super) fn warn(&mut self, kind: ProblemKind, message: impl FnOnce() -> String) {
        self.warnings.add(self.span.clone(), kind, message);
    }
}

/// As in `12,500.5`, where three digits follow each comma. `0,125` is a fraction.
fn has_thousands_commas(text: &str) -> bool {
    let whole_part = text.split('.').next().unwrap_or(text);
    let Some((first, groups)) = whole_part.split_once(',') else {
        return false;
    };
    first != "0" && groups.split(',').all(|group| group.len() == 3)
}
