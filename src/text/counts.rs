//! Gives every digit of a count one width, so that the number keeps its own as it runs.

use super::font::Font;
use super::shaped::ShapedText;
use super::specimen::{Setting, Specimen};
use crate::bake::TypesetRequest;
use crate::markup::WrittenCount;
use crate::project::{FontFeature, FontTag};

const TABULAR: FontFeature = FontFeature {
    tag: FontTag(*b"tnum"),
    value: 1,
};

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
