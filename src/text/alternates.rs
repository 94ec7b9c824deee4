//! Adds the figures that glyphs can change to: digits, stand-ins and weights.

use std::collections::HashMap;

use super::counts::{CountSpecimens, signs_beside};
use super::figures::Figures;
use super::font::Font;
use super::lettering::{Lettering, SetLetter};
use super::ruby::GlyphReadings;
use super::shaped::ClusterKind;
use super::specimen::Specimen;
use super::stand_ins::{StandIn, stand_ins};
use super::weights::Spelling;
use crate::bake::LetterChanges;
use crate::markup::WrittenCount;
use crate::runtime::{Alternates, Column, CountLetters, CountPlace, Letter, Point};

pub(super) struct AlternateMaker<'a> {
    lettering: Lettering<'a>,
    readings: &'a GlyphReadings,
    figures: &'a mut Figures,
    fonts: &'a mut [Font],
    letters: Vec<Letter>,
    indices: HashMap<LetterKey, u32>,
}

/// All that a letter's stand-ins and masters depend on.
#[derive(PartialEq, Eq, Hash)]
struct LetterKey {
    figure: u32,
    /// The font, glyph and size of its first part, which tell one blank figure from another.
    first: Option<[u32; 3]>,
    scrambles: bool,
    is_weighted: bool,
}

/// Something that one glyph's cell shows.
struct Shown {
    glyph: usize,
    figure: u32,
    letters: Vec<SetLetter>,
    /// None for a stand-in, which has none of its own.
    character: Option<char>,
}

impl<'a> AlternateMaker<'a> {
    pub fn new(
        lettering: Lettering<'a>,
        readings: &'a GlyphReadings,
        figures: &'a mut Figures,
        fonts: &'a mut [Font],
    ) -> Self {
        Self {
            lettering,
            readings,
            figures,
            fonts,
            letters: Vec::new(),
            indices: HashMap::new(),
        }
    }

    /// None for a text whose glyphs never change.
    pub fn make(mut self, glyph_figures: &Column<u32>, specimens: &[CountSpecimens]) -> Option<Alternates> {
        let Lettering { request, shaped, .. } = self.lettering;
        let typography = request.typography;
        if typography.counts.is_empty() && typography.changes == LetterChanges::default() {
            return None;
        }
        let glyph_letters = Column::from_fn(shaped.clusters.len(), |glyph| {
            let pen = self.lettering.pen(glyph, self.fonts);
            self.add(Shown {
                glyph,
                figure: glyph_figures.at(glyph),
                letters: self.lettering.letters(glyph, pen).collect(),
                character: shaped.text.of(glyph..glyph + 1).chars().next(),
            })
        });
        let counts = typography.counts.iter().zip(specimens);
        let counts = counts.map(|(count, specimens)| self.add_count(count, specimens, &glyph_letters));
        Some(Alternates {
            counts: counts.collect(),
            letters: self.letters,
            glyph_letters,
            seed: typography.changes.seed,
        })
    }

    fn add_count(&mut self, count: &WrittenCount, specimens: &CountSpecimens, own: &Column<u32>) -> CountLetters {
        let mut places = Vec::with_capacity(count.places.len());
        for (glyph, place) in count.glyphs.clone().zip(&count.places) {
            let mut digits = Vec::new();
            if place.unit.is_some() {
                for (specimen, digit) in specimens.digits.iter().zip(count.digits) {
                    digits.push(self.add_specimen(glyph, specimen, 1.0, Some(digit)));
                }
            }
            places.push(CountPlace {
                least: place.least as f64,
                unit: place.unit.unwrap_or(0) as f64,
                digits,
            });
        }
        let first = count.glyphs.start;
        let minus = match count.places[0].unit {
            _ if count.values.from.min(count.values.to) >= 0 => None,
            Some(_) => Some(self.add_specimen(first, &specimens.minus, 1.0, None)),
            None => Some(own.at(first)),
        };
        let Lettering { request, shaped, .. } = self.lettering;
        let [left_signs, right_signs] = signs_beside(count, request.glyphs, shaped);
        CountLetters {
            left_signs,
            right_signs,
            first_glyph: first as u32,
            places,
            last_value: count.values.to as f64,
            minus,
            anchor: count.values.anchor,
        }
    }

    fn reading_of(&self, glyph: usize) -> &'a [SetLetter] {
        self.readings.get(&glyph).map_or(&[], Vec::as_slice)
    }

    /// The letter of a specimen in a glyph's cell, under that glyph's reading.
    fn add_specimen(&mut self, glyph: usize, specimen: &Specimen, squeeze: f32, character: Option<char>) -> u32 {
        let lettering = self.lettering;
        let pen = lettering.pen(glyph, self.fonts);
        let mut letters = Vec::with_capacity(specimen.glyphs.len());
        for part in &specimen.glyphs {
            letters.push(SetLetter {
                font: lettering.shaped.clusters[glyph].font,
                id: part.id,
                pen: pen + Point::new(part.offset.x * squeeze, part.offset.y) * lettering.shrink,
                size: lettering.size(glyph),
                squeeze,
                color: lettering.request.style_of(glyph).color,
            });
        }
        for letter in letters.iter().chain(self.reading_of(glyph)) {
            letter.add_to(self.figures, self.fonts);
        }
        let figure = self.figures.finish_figure();
        self.add(Shown {
            glyph,
            figure,
            letters,
            character,
        })
    }

    /// The index of a letter, which is added with its stand-ins and masters if it is new.
    fn add(&mut self, shown: Shown) -> u32 {
        let Shown { glyph, figure, .. } = shown;
        let changes = &self.lettering.request.typography.changes;
        let cluster = &self.lettering.shaped.clusters[glyph];
        let is_scrambled = changes.scrambled.get(glyph) == Some(&true);
        let scrambled = if is_scrambled { shown.character } else { None };
        let is_weighted = changes.weighted.get(glyph) == Some(&true) && cluster.kind != ClusterKind::Object;
        let key = LetterKey {
            figure,
            first: shown
                .letters
                .first()
                .map(|first| [first.font, first.id, first.size.to_bits()]),
            scrambles: scrambled.is_some(),
            is_weighted,
        };
        if let Some(&known) = self.indices.get(&key) {
            return known;
        }
        let mut letter = Letter {
            figure,
            ..Letter::default()
        };
        if let Some(character) = scrambled {
            for StandIn { specimen, squeeze } in stand_ins(character, self.lettering, glyph, self.fonts) {
                letter
                    .stand_ins
                    .push(self.add_specimen(glyph, &specimen, squeeze, None));
            }
        }
        if is_weighted {
            let spelling = Spelling {
                letters: &shown.letters,
                reading: self.reading_of(glyph),
            };
            letter.masters = spelling.masters(figure, changes.lightest..=changes.heaviest, self.figures, self.fonts);
        }
        let index = self.letters.len() as u32;
        self.letters.push(letter);
        self.indices.insert(key, index);
        index
    }
}
