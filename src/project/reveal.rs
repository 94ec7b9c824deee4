//! The pace at which a text appears.

use super::Named;
use super::reader::{GLYPHS_A_SECOND, SECONDS};
use super::record::record;
use crate::runtime::choice;

choice! {
    pub(crate) enum Unit { Glyph = "glyph", Word = "word", Line = "line" }
}

record! {
    /// The pace at which text appears.
    struct Reveal {
        /// Letters a second.
        cps: f64 = 10.0, in GLYPHS_A_SECOND;
        /// Seconds for the whole text, in place of `cps`.
        duration: Option<f64> = None, in SECONDS;
        /// What appears at once.
        unit: Unit = Unit::Glyph;
        /// Seconds after a sentence.
        sentence_pause: f64 = 0.0, in SECONDS;
        /// Seconds after a clause.
        clause_pause: f64 = 0.0, in SECONDS;
        /// More words whose full stop ends no sentence.
        abbreviations: Vec<String> = Vec::new();
        /// Seconds that a `<wait/>` lasts where no host decides.
        wait: f64 = 1.0, in SECONDS;
        /// The name of a sound or video item. The reveal is stretched to the part of it that is not silence.
        voice: Option<String> = None, since 2;
        /// Typing sounds: files, or names from the project's `sounds`. The seed picks one for each letter but a space.
        sounds: Vec<String> = Vec::new(), since 2;
        /// Other sounds for the characters of each name, as in `{ "?!": ["ding.wav"], ",": [] }`. These keep no gap.
        sounds_for: Named<Vec<String>> = Named::default(), since 2;
        /// The least seconds between two typing sounds.
        sound_gap: f64 = 0.05, in SECONDS, since 2;
        /// How many semitones higher or lower the seed may make each.
        sound_pitch: f64 = 1.0, in 0.0..=12.0, since 2;
        /// How loud they are; 1 is as in their files.
        sound_volume: f64 = 1.0, in VOLUMES, since 2;
    }
}

/// How many times as loud as its file a sound may be.
pub(super) const VOLUMES: std::ops::RangeInclusive<f64> = 0.0..=10.0;

impl Reveal {
    pub fn sound_names(&self) -> impl Iterator<Item = &String> {
        self.sounds.iter().chain(self.sounds_for.values().flatten())
    }

    #[cfg(any(feature = "cli", feature = "editor", test))]
    pub fn sound_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.sounds.iter_mut().chain(self.sounds_for.values_mut().flatten())
    }
}
