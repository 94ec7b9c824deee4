//! What is kept while a file is read, and how a written value is understood.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::runtime::{FieldPath, PathStep, Place, Problem, ProblemKind, suggestion};

/// Larger numbers are mistakes, and would overflow the arithmetic of a bake.
pub(crate) const LARGEST: f64 = 1e12;

pub(super) const ANY_NUMBER: RangeInclusive<f64> = -LARGEST..=LARGEST;
pub(crate) const SECONDS: RangeInclusive<f64> = 0.0..=1e8;
pub(crate) const GLYPHS_A_SECOND: RangeInclusive<f64> = 1e-6..=1e9;

/// How many letters of a value a message shows.
const LONGEST_SHOWN_VALUE: usize = 40;
/// A message lists no more choices than this, if it can suggest one.
const MOST_LISTED_CHOICES: usize = 12;
/// More than this many about one file help no one.
const MOST_UNKNOWN_WARNINGS: usize = 1000;

/// A problem starts with an empty path, and gains a step as reading leaves each field or item around it. So a file with
/// no problems pays nothing for paths.
pub(crate) struct Reader {
    /// What a number in the current field may be.
    pub range: RangeInclusive<f64>,
    pub warnings: Vec<Problem>,
    unknown_count: usize,
}

impl Reader {
    pub fn new() -> Self {
        Self {
            range: ANY_NUMBER,
            warnings: Vec::new(),
            unknown_count: 0,
        }
    }

    pub fn in_field<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.within(|| PathStep::Field(name.to_owned()), read)
    }

    pub fn in_item<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.within(|| PathStep::Item(index), read)
    }

    fn within<T>(
        &mut self,
        step: impl Fn() -> PathStep,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let earlier = self.warnings.len();
        let result = read(self);
        if self.warnings.len() > earlier {
            for warning in self.warnings.split_off(earlier) {
                self.warnings.push(under_step(warning, step()));
            }
        }
        result.map_err(|error| under_step(error, step()))
    }

    /// `what` is the sort of name, such as "field".
    pub fn warn_unknown(&mut self, what: &str, name: &str, known: impl IntoIterator<Item = &'static str>) {
        self.unknown_count += 1;
        if self.unknown_count > MOST_UNKNOWN_WARNINGS {
            if self.unknown_count == MOST_UNKNOWN_WARNINGS + 1 {
                let message = "more warnings about unknown names are left out; mend these first";
                self.warnings
                    .push(Problem::warning(ProblemKind::OverLimit, message).at(FieldPath::of(name)));
            }
            return;
        }
        let message = format!(
            "unknown {what} \"{name}\" is kept but has no effect{}",
            suggestion(name, known)
        );
        self.warnings
            .push(Problem::warning(ProblemKind::UnknownName, message).at(FieldPath::of(name)));
    }
}

fn under_step(problem: Problem, step: PathStep) -> Problem {
    let mut steps = vec![step];
    if let Place::Field(inner) = problem.place() {
        steps.extend(inner.0.iter().cloned());
    }
    problem.at(FieldPath(steps))
}

/// An error about the value that is being read.
pub(super) fn error_here(kind: ProblemKind, message: impl Into<String>) -> Problem {
    Problem::error(kind, message).at(FieldPath::default())
}

pub(super) fn expected(what: &str, found: &Value) -> Problem {
    error_here(
        ProblemKind::BadValue,
        format!("expected {what}, found {}", describe(found)),
    )
}

pub(super) fn given_twice() -> Problem {
    error_here(ProblemKind::Duplicate, "given twice, in different case; remove one")
}

pub(super) fn object_of(value: &Value) -> Result<&Map<String, Value>, Problem> {
    value.as_object().ok_or_else(|| expected("an object in { }", value))
}

/// Whether `value` is an object with that field, in any case.
pub(super) fn has_field(value: &Value, field: &str) -> bool {
    let Value::Object(fields) = value else { return false };
    fields.keys().any(|name| name.eq_ignore_ascii_case(field))
}

/// A short form of a value, for messages.
pub(crate) fn describe(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(LONGEST_SHOWN_VALUE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

pub(crate) fn not_one_of(value: &Value, names: &[&str]) -> String {
    let hint = suggestion(value.as_str().unwrap_or_default(), names);
    if names.len() > MOST_LISTED_CHOICES && !hint.is_empty() {
        return format!("{} is not known{hint}", describe(value));
    }
    format!("{} is not one of {}{hint}", describe(value), names.join(", "))
}

/// A finite number, in quotes or not.
pub(crate) fn number_of(value: &Value) -> Option<f64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok()?,
        other => other.as_f64()?,
    };
    number.is_finite().then_some(number)
}

/// Says so if `value` is a number, or has one in a list or between commas, that is further from 0 than `most`.
pub(crate) fn past_limit(value: &Value, most: f64) -> Option<String> {
    let is_too_large = |text: &str| {
        let digits = text.trim_matches([' ', '[', ']', '(', ')', '"']);
        digits.contains(|letter: char| letter.is_ascii_digit())
            && digits.parse().is_ok_and(|number: f64| number.abs() > most)
    };
    let is_past = value.to_string().split(',').any(is_too_large);
    is_past.then(|| format!("{} is past the limit of {most}; bring it nearer to 0", describe(value)))
}

/// What a message asks for in place of `found`, which is not a number: `usual`, unless a comma is to blame.
pub(super) fn wanted_number<'a>(found: &Value, usual: &'a str) -> &'a str {
    match found {
        Value::String(text) if text.contains(',') => "a number with a point for its fraction and no comma",
        _ => usual,
    }
}

pub(crate) fn bool_of(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::String(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
        Value::String(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
        other => match number_of(other)? {
            0.0 => Some(false),
            1.0 => Some(true),
            _ => None,
        },
    }
}
