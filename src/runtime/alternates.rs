//! The other figures that a glyph can show: a count's digits, stand-ins while it is scrambled, and other weights.

use super::{Channel, Column, Frame};

/// How many times a second a stand-in changes.
pub(super) const SCRAMBLE_RATE: f64 = 20.0;
/// From this value of its channel up, a glyph is scrambled.
pub(crate) const SCRAMBLED: f32 = 0.5;

/// Those of one text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Alternates {
    pub letters: Vec<Letter>,
    /// Each glyph's own letter.
    pub glyph_letters: Column<u32>,
    /// In order of their glyphs.
    pub counts: Vec<CountLetters>,
    pub seed: u32,
}

/// One thing that a cell can show.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Letter {
    pub figure: u32,
    /// The letters that may show in its place.
    pub stand_ins: Vec<u32>,
    /// From the lightest. Between two, every point moves in a straight line. Empty if it has one weight.
    pub masters: Vec<Master>,
}

/// A letter at one value of the `weight` channel. It grows evenly to both sides of its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Master {
    pub weight: f32,
    pub figure: u32,
    /// How much more room it takes on its line.
    pub growth: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountLetters {
    pub first_glyph: u32,
    /// One for each of its glyphs, from the left.
    pub places: Vec<CountPlace>,
    /// What it shows once it has ended.
    pub last_value: f64,
    /// The letter that the first place shows for a value below 0.
    pub minus: Option<u32>,
    /// The share of a shorter value's spare room that lies on its left.
    pub anchor: f32,
    /// Glyphs on its left, and on its right, that stay close to its digits: a currency's sign, or a per cent sign.
    pub left_signs: Vec<u32>,
    pub right_signs: Vec<u32>,
}

/// A digit, a separator or a sign.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountPlace {
    /// It is blank for a value that is nearer to 0 than this.
    pub least: f64,
    /// What a 1 here is worth.
    pub unit: f64,
    /// The letters of 0 to 9. Empty for what is no digit.
    pub digits: Vec<u32>,
}

/// A weight, as a share of the way from one master to the next.
#[derive(Clone, Copy)]
pub(crate) struct MasterBlend {
    pub lighter: Master,
    pub heavier: Master,
    pub share: f32,
}

impl Alternates {
    /// What a glyph shows in a frame. None for a place that a count leaves blank.
    pub fn letter_in(&self, frame: &Frame, glyph: usize) -> Option<&Letter> {
        let letter = &self.letters[self.counted_letter(frame, glyph)? as usize];
        let count = letter.stand_ins.len() as u32;
        if count == 0 || frame.glyph(glyph).get(Channel::Scramble) < SCRAMBLED {
            return Some(letter);
        }
        // Even and odd ticks draw from different halves, so that every tick is a change.
        let half = (count / 2).max(1);
        let own_seed = mixed(self.seed ^ mixed(glyph as u32));
        let side = (frame.tick ^ own_seed) % 2;
        let choice = (mixed(own_seed ^ frame.tick) % half * 2 + side) % count;
        Some(&self.letters[letter.stand_ins[choice as usize] as usize])
    }

    /// How much more room a glyph takes at its weight. It is its own letter's, so that nothing moves as that changes.
    pub fn growth_in(&self, frame: &Frame, glyph: usize) -> f32 {
        let letter = &self.letters[self.glyph_letters.at(glyph) as usize];
        let blend = letter.blend_in(frame, glyph);
        blend.map_or(0.0, |blend| {
            blend.lighter.growth + (blend.heavier.growth - blend.lighter.growth) * blend.share
        })
    }

    /// The counts from the one that holds `glyph`, or from the next one after it.
    pub fn counts_from(&self, glyph: usize) -> &[CountLetters] {
        &self.counts[self.counts.partition_point(|count| count.glyphs().end <= glyph)..]
    }

    fn counted_letter(&self, frame: &Frame, glyph: usize) -> Option<u32> {
        let own = self.glyph_letters.at(glyph);
        let Some(count) = self
            .counts_from(glyph)
            .first()
            .filter(|count| count.glyphs().contains(&glyph))
        else {
            return Some(own);
        };
        let index = glyph - count.first_glyph as usize;
        let value = frame.count_value(count.first_glyph).unwrap_or(count.last_value);
        if index == 0 && value < 0.0 {
            return count.minus;
        }
        let place = &count.places[index];
        let digit = value.abs() as u64 / (place.unit as u64).max(1) % 10;
        (value.abs() >= place.least).then(|| place.digits.get(digit as usize).copied().unwrap_or(own))
    }

    /// The same, for an artwork in which each figure has the number that `places` gives it.
    pub fn renumbered(&self, places: &[u32]) -> Self {
        let mut renumbered = self.clone();
        for letter in &mut renumbered.letters {
            letter.figure = places[letter.figure as usize];
            for master in &mut letter.masters {
                master.figure = places[master.figure as usize];
            }
        }
        renumbered
    }
}

impl CountLetters {
    pub fn glyphs(&self) -> std::ops::Range<usize> {
        let first = self.first_glyph as usize;
        first..first.saturating_add(self.places.len())
    }
}

impl Letter {
    /// Where a glyph's weight lies among the masters. Past the first or the last, it stays there.
    pub fn blend_in(&self, frame: &Frame, glyph: usize) -> Option<MasterBlend> {
        let weight = frame.glyph(glyph).get(Channel::Weight);
        let passed = self.masters.partition_point(|master| master.weight <= weight);
        let lighter = *self.masters.get(passed.saturating_sub(1))?;
        let heavier = *self.masters.get(passed).unwrap_or(&lighter);
        let span = heavier.weight - lighter.weight;
        let share = if span > 0.0 {
            (weight - lighter.weight) / span
        } else {
            0.0
        };
        Some(MasterBlend {
            lighter,
            heavier,
            share,
        })
    }

    /// Its figure at the master that is nearest to a glyph's weight.
    pub fn nearest_figure(&self, frame: &Frame, glyph: usize) -> u32 {
        match self.blend_in(frame, glyph) {
            Some(blend) if blend.share > 0.5 => blend.heavier.figure,
            Some(blend) => blend.lighter.figure,
            None => self.figure,
        }
    }
}

/// The finaliser of MurmurHash3. Stored scenes scramble by it, so it may not change.
fn mixed(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}
