//! Gives every digit of a count one width, so that the number keeps its own as it runs.

use icu_properties::props::{EnumeratedProperty, GeneralCategory};

use super::font::Font;
use super::shaped::ShapedText;
use super::specimen::{Setting, Specimen};
use crate::bake::TypesetRequest;
use crate::markup::WrittenCount;
use crate::project::{FontFeature, FontTag};
use crate::runtime::{Glyphs, is_right_to_left};

const TABULAR: FontFeature = FontFeature {
    tag: FontTag(*b"tnum"),
    value: 1,
};

/// A sign is no longer than this many glyphs, as in `US$`.
const LONGEST_SIGN: usize = 4;

/// What the places of a count can show, all with one advance.
pub(super) struct CountSpecimens {
    /// From 0 to 9.
    pub digits: Vec<Specimen>,
    pub minus: Specimen,
}

/// Shapes each count's glyphs anew, with no kerning, and keeps them on one line.
pub(super) fn shape_counts(
    request: &TypesetRequest<'_>,
    shaped: &mut ShapedText,
    fonts: &mut [Font],
) -> Vec<CountSpecimens> {
    let counts = request.typography.counts.iter();
    counts.map(|count| shape_count(count, request, shaped, fonts)).collect()
}

fn shape_count(
    count: &WrittenCount,
    request: &TypesetRequest<'_>,
    shaped: &mut ShapedText,
    fonts: &mut [Font],
) -> CountSpecimens {
    let last = count.glyphs.end - 1;
    let style = request.style_of(last);
    let digit_font = shaped.clusters[last].font;
    let plain = Setting {
        script: shaped.clusters[last].script,
        right_to_left: false,
        before: "",
        after: "",
        features: &style.features.0,
        size: style.size,
    };
    let tabular = Setting {
        features: &[&[TABULAR], plain.features].concat(),
        ..plain
    };
    let font = &mut fonts[digit_font as usize];
    let digits = count
        .digits
        .map(|digit| Specimen::new(digit, font, tabular).unwrap_or_default());
    let advance = digits.iter().map(|digit| digit.advance).fold(0.0, f32::max);
    let minus = Specimen::new(count.minus, font, plain).or_else(|| Specimen::new('-', font, plain));
    let specimens = CountSpecimens {
        digits: digits.into_iter().map(|digit| digit.centred_in(advance)).collect(),
        minus: minus.unwrap_or_default().centred_in(advance),
    };
    for (glyph, place) in count.glyphs.clone().zip(&count.places) {
        let cluster = &mut shaped.clusters[glyph];
        let specimen = match count.digits.iter().position(|digit| *digit == place.letter) {
            Some(digit) => {
                cluster.font = digit_font;
                Some(specimens.digits[digit].clone())
            }
            None => Specimen::new(place.letter, &mut fonts[cluster.font as usize], plain),
        };
        // Where no font has the digits, the marks for missing letters stay.
        if let Some(specimen) = specimen.filter(|specimen| !specimen.glyphs.is_empty()) {
            shaped.replace(glyph, &specimen.glyphs, specimen.advance);
            shaped.clusters[glyph].spacing = style.spacing();
        }
    }
    shaped.tie(count.glyphs.clone());
    specimens
}

/// The glyphs of the signs that are written against a count, on its left and on its right.
pub(super) fn signs_beside(count: &WrittenCount, glyphs: &Glyphs, shaped: &ShapedText) -> [Vec<u32>; 2] {
    let before = sign_among(glyphs, (0..count.glyphs.start).rev());
    let after = sign_among(glyphs, count.glyphs.end..glyphs.len());
    let is_turned = |glyph: &u32| is_right_to_left(shaped.clusters[*glyph as usize].level);
    let (before_on_right, mut left): (Vec<u32>, Vec<u32>) = before.into_iter().partition(is_turned);
    let (after_on_left, mut right): (Vec<u32>, Vec<u32>) = after.into_iter().partition(is_turned);
    left.extend(after_on_left);
    right.extend(before_on_right);
    [left, right]
}

/// The first of some glyphs, if they make a sign. `outwards` leads away from the count.
fn sign_among(glyphs: &Glyphs, outwards: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut sign = Vec::new();
    let mut has_symbol = false;
    for glyph in outwards.take(LONGEST_SIGN) {
        match glyphs.text_of(glyph).chars().next().unwrap_or(' ') {
            letter if is_symbol(letter) => has_symbol = true,
            '\u{a0}' | '\u{202f}' if !has_symbol => {}
            'A'..='Z' if has_symbol => {}
            _ => break,
        }
        sign.push(glyph as u32);
    }
    if has_symbol { sign } else { Vec::new() }
}

fn is_symbol(letter: char) -> bool {
    "%‰٪％+×°#".contains(letter) || GeneralCategory::for_char(letter) == GeneralCategory::CurrencySymbol
}
