//! A letter at the weights that the `weight` channel takes it to.

use std::ops::RangeInclusive;

use super::drawing::Drawing;
use super::figures::Figures;
use super::font::Font;
use super::lettering::SetLetter;
use super::weighted::WeightedGlyph;
use crate::runtime::{Master, Point};

/// A font may bend its axis anywhere, so it is tried at every step of this many units.
const STEP: i16 = 50;
/// A master is left out if those beside it give its points to within this many of a path's units: 1/2000 of an em.
const TOLERANCE: f32 = 4.0;

/// The glyphs of fonts that make one figure.
pub(super) struct Spelling<'a> {
    /// From left to right.
    pub letters: &'a [SetLetter],
    /// These take no room on the line.
    pub reading: &'a [SetLetter],
}

/// All of a spelling at one weight.
struct Trial {
    weight: i16,
    glyphs: Vec<WeightedGlyph>,
}

impl Spelling<'_> {
    fn all(&self) -> impl Iterator<Item = &SetLetter> {
        self.letters.iter().chain(self.reading)
    }

    /// As few as give every weight in the range. `own` is its figure at rest. A colour glyph has none.
    pub fn masters(
        &self,
        own: u32,
        weights: RangeInclusive<i16>,
        figures: &mut Figures,
        fonts: &mut [Font],
    ) -> Vec<Master> {
        if self.all().any(|letter| fonts[letter.font as usize].has_color) {
            return Vec::new();
        }
        let mut stops: Vec<i16> = weights.clone().filter(|weight| weight % STEP == 0).collect();
        for letter in self.all() {
            stops.extend(
                fonts[letter.font as usize]
                    .weight_stops()
                    .filter(|stop| weights.contains(stop)),
            );
        }
        stops.sort_unstable();
        stops.dedup();
        let mut trial = |weight: i16| Trial {
            weight,
            glyphs: self
                .all()
                .map(|letter| fonts[letter.font as usize].weighted(letter.id, weight))
                .collect(),
        };
        let trials = needed(stops.into_iter().map(&mut trial).collect());
        if trials.len() < 2 {
            return Vec::new();
        }
        let master = |trial: &Trial| {
            let growths = self
                .letters
                .iter()
                .zip(&trial.glyphs)
                .map(|(letter, glyph)| letter.pixels(glyph.growth));
            let growth = growths.sum();
            Master {
                weight: trial.weight.into(),
                figure: if trial.weight == 0 {
                    own
                } else {
                    self.figure_of(trial, growth, figures)
                },
                growth,
            }
        };
        trials.iter().map(master).collect()
    }

    /// It grows by half of `growth` on each side. Marks and readings stay where they are.
    fn figure_of(&self, trial: &Trial, growth: f32, figures: &mut Figures) -> u32 {
        let mut grown_so_far = -growth / 2.0;
        for (index, (letter, glyph)) in self.all().zip(&trial.glyphs).enumerate() {
            let mut shift = -letter.pixels(glyph.drift);
            if index < self.letters.len() && glyph.growth != 0.0 {
                shift += grown_so_far + letter.pixels(glyph.growth) / 2.0;
                grown_so_far += letter.pixels(glyph.growth);
            }
            if let Some(path) = &glyph.path {
                let pen = letter.pen + Point::new(shift, 0.0);
                SetLetter { pen, ..*letter }.add_drawing(&Drawing::of_path(path.clone(), None), figures);
            }
        }
        figures.finish_figure()
    }
}

/// Leaves out the trials that lie on the way between two others, and those past the end of the font's axis.
fn needed(mut trials: Vec<Trial>) -> Vec<Trial> {
    while let [.., before, last] = &trials[..]
        && last.weight > 0
        && last.glyphs == before.glyphs
    {
        trials.pop();
    }
    while let [first, next, ..] = &trials[..]
        && first.weight < 0
        && first.glyphs == next.glyphs
    {
        trials.remove(0);
    }
    let mut is_needed = vec![true; trials.len()];
    let mut last_kept = 0;
    for index in 1..trials.len().saturating_sub(1) {
        let ends = [&trials[last_kept], &trials[index + 1]];
        let skipped = &trials[last_kept + 1..=index];
        is_needed[index] = trials[index].weight == 0 || !skipped.iter().all(|trial| lies_between(trial, ends));
        if is_needed[index] {
            last_kept = index;
        }
    }
    let kept = trials.into_iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
    kept.map(|(trial, _)| trial).collect()
}

fn lies_between(trial: &Trial, [lighter, heavier]: [&Trial; 2]) -> bool {
    let share = f32::from(trial.weight - lighter.weight) / f32::from(heavier.weight - lighter.weight);
    let is_on_the_way = |own: f32, from: f32, to: f32| (from + (to - from) * share - own).abs() <= TOLERANCE;
    (0..trial.glyphs.len()).all(|index| {
        let [own, from, to] = [trial, lighter, heavier].map(|trial| &trial.glyphs[index]);
        let mut numbers = own.numbers().zip(from.numbers()).zip(to.numbers());
        own.verbs() == from.verbs()
            && own.verbs() == to.verbs()
            && numbers.all(|((own, from), to)| is_on_the_way(own, from, to))
    })
}
