//! The `<count>` tag: its attributes, and how a locale writes its numbers.

use std::ops::Range;

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use serde::Serialize;

use super::attributes::{AttributeReader, value_among};
use crate::runtime::{Choice, Easing, ProblemKind};

/// Every whole number of this many digits has an exact `f64`.
const MOST_DIGITS: i32 = 15;
const MOST_DECIMALS: u8 = 9;

/// What a tag asks for. Its values are whole numbers, in units of its last decimal.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CountValues {
    pub from: i64,
    pub to: i64,
    pub decimals: u8,
    pub duration: f64,
    pub ease: Easing,
    /// The share of a shorter value's spare room that lies on its left.
    pub anchor: f32,
}

/// A count in a text.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct WrittenCount {
    /// Those of its widest value.
    pub glyphs: Range<usize>,
    pub values: CountValues,
    /// One for each glyph.
    pub places: Vec<WrittenPlace>,
    pub digits: [char; 10],
    pub minus: char,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct WrittenPlace {
    /// What the widest value has here.
    pub letter: char,
    /// It is blank for a value that is nearer to 0 than this.
    pub least: i64,
    /// What a 1 here is worth. None for a separator or a sign.
    pub unit: Option<i64>,
}

/// How one locale writes numbers.
pub(super) struct NumberWriter {
    formatter: DecimalFormatter,
    digits: [char; 10],
    minus: char,
    /// The smallest whole number that is written in groups. Spanish writes 1234, but 12.345.
    least_grouped: i64,
}

/// `seconds` reads a duration. A bad `to` gives none, and any other bad attribute its default.
pub(super) fn read_count(tag: &mut AttributeReader<'_>, seconds: fn(&str) -> Option<f64>) -> Option<CountValues> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let to = tag.required("to", number)?;
    let from = tag.optional("from", number).unwrap_or(0.0);
    let decimals = tag.optional("decimals", |text| {
        text.parse().ok().filter(|count| *count <= MOST_DECIMALS)
    });
    let decimals = decimals.unwrap_or_else(|| written_decimals(tag));
    let [from, to] = [from, to].map(|value| in_last_decimals(value, decimals));
    if from.abs().max(to.abs()) >= 10_f64.powi(MOST_DIGITS) {
        tag.warn(ProblemKind::BadValue, || {
            format!("<count> is ignored: it has over {MOST_DIGITS} digits; give a smaller number or fewer decimals")
        });
        return None;
    }
    Some(CountValues {
        from: from as i64,
        to: to as i64,
        decimals,
        duration: tag.optional("duration", seconds).unwrap_or(1.0),
        ease: tag.optional("ease", Easing::from_name).unwrap_or(Easing::OutCubic),
        anchor: tag.optional("align", anchor).unwrap_or(1.0),
    })
}

/// By way of text, so that 1.005 rounds as it is written and not as it is stored.
fn in_last_decimals(value: f64, decimals: u8) -> f64 {
    format!("{value}e{decimals}").parse().map_or(f64::INFINITY, f64::round)
}

/// As many as `from` or `to` is written with, so that it ends exactly on `to`.
fn written_decimals(tag: &AttributeReader<'_>) -> u8 {
    let count_in = |names: &[&str]| {
        let fraction = value_among(tag.given, names)?.split_once('.')?.1;
        fraction
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some(fraction.len())
    };
    let most = count_in(&["to", "value"]).max(count_in(&["from"])).unwrap_or(0);
    most.min(MOST_DECIMALS.into()) as u8
}

fn anchor(text: &str) -> Option<f32> {
    match text.to_ascii_lowercase().as_str() {
        "left" => Some(0.0),
        "center" => Some(0.5),
        "right" => Some(1.0),
        _ => None,
    }
}

/// Some locales put these round a sign. A count is isolated as an argument is, and so needs none.
fn is_direction_mark(letter: char) -> bool {
    matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}')
}

/// Games make up codes, such as `de-pirate_speak`.
pub(super) fn icu_locale(code: &str) -> Locale {
    let language = || code.split('-').next()?.parse().ok();
    code.parse().ok().or_else(language).unwrap_or(Locale::UNKNOWN)
}

fn formatter_for(code: Option<&str>) -> DecimalFormatter {
    let formatter = |locale: Locale| DecimalFormatter::try_new(locale.into(), Default::default()).ok();
    let found = code
        .map(icu_locale)
        .and_then(formatter)
        .or_else(|| formatter(Locale::UNKNOWN));
    found.expect("the compiled data has the root locale")
}

/// A number as a locale writes it.
pub(super) fn write_number(number: &Decimal, code: Option<&str>) -> String {
    formatter_for(code)
        .format(number)
        .to_string()
        .replace(is_direction_mark, "")
}

impl NumberWriter {
    pub fn new(code: Option<&str>) -> Self {
        let mut writer = Self {
            formatter: formatter_for(code),
            digits: ['0'; 10],
            minus: '-',
            least_grouped: 0,
        };
        writer.digits = std::array::from_fn(|digit| writer.letters_of(digit as i64, 0)[0]);
        let is_other = |letter: &char| !writer.digits.contains(letter);
        writer.minus = writer.letters_of(-1, 0).into_iter().find(is_other).unwrap_or('-');
        let mut powers = (0..MOST_DIGITS as u32).map(|power| 10_i64.pow(power));
        let least_grouped = powers.find(|power| writer.letters_of(*power, 0).iter().any(is_other));
        writer.least_grouped = least_grouped.unwrap_or(0);
        writer
    }

    fn letters_of(&self, value: i64, decimals: u8) -> Vec<char> {
        let mut number = Decimal::from(value);
        number.multiply_pow10(-i16::from(decimals));
        number.pad_end(-i16::from(decimals));
        number.trim_start();
        let written = self.formatter.format(&number).to_string();
        written.chars().filter(|letter| !is_direction_mark(*letter)).collect()
    }

    /// The count, which has no glyphs yet.
    pub fn write(&self, values: CountValues) -> WrittenCount {
        // A value below 0 that has fewer digits puts its sign where the other has its first digit.
        let width = |value: &i64| (self.letters_of(value.abs(), values.decimals).len(), *value < 0);
        let widest = std::cmp::max_by_key(values.from, values.to, width);
        let one = 10_i64.pow(values.decimals.into());
        let mut places = Vec::new();
        let mut unit = 1;
        for letter in self.letters_of(widest.abs(), values.decimals).into_iter().rev() {
            let is_digit = self.digits.contains(&letter);
            let least = match is_digit {
                _ if unit <= one => 0,
                true => unit,
                false => unit.max(self.least_grouped * one),
            };
            places.push(WrittenPlace {
                letter,
                least,
                unit: is_digit.then_some(unit),
            });
            if is_digit {
                unit *= 10;
            }
        }
        if widest < 0 {
            places.push(WrittenPlace {
                letter: self.minus,
                least: unit,
                unit: None,
            });
        }
        places.reverse();
        WrittenCount {
            glyphs: 0..0,
            values,
            places,
            digits: self.digits,
            minus: self.minus,
        }
    }
}
