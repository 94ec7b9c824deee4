//! The sounds that a text makes as it is typed out.

use super::nodes::seeded_draw;
use crate::project::Reveal;
use crate::runtime::{GlyphClass, Glyphs, Page, Sound, Stop, StopKind, TIME_EPSILON};

/// Rows of random numbers that no node reads.
const FILE_STREAM: u64 = 5;
const PITCH_STREAM: u64 = 6;

pub(super) struct Typing<'a> {
    pub reveal: &'a Reveal,
    pub glyphs: &'a Glyphs,
    pub seed: i64,
}

impl Typing<'_> {
    /// Adds them to a page's stops. `revealed` has a time for each of its glyphs.
    pub fn add_sounds(&self, page: &mut Page, revealed: &[f64]) {
        if self.reveal.sounds.is_empty() && self.reveal.sounds_for.is_empty() {
            return;
        }
        let mut last_time = f64::NEG_INFINITY;
        for (glyph, &time) in page.glyph_range().zip(revealed) {
            let own_files = self.own_files_of(glyph);
            // A letter that has a sound of its own is meant to be heard.
            let gap = if own_files.is_some() {
                0.0
            } else {
                self.reveal.sound_gap
            };
            let is_due = time > last_time + TIME_EPSILON && time + TIME_EPSILON >= last_time + gap;
            let is_space = self.glyphs.classes[glyph].is(GlyphClass::WHITESPACE);
            let usual_files = if is_space { &[] } else { &self.reveal.sounds[..] };
            let files = own_files.unwrap_or(usual_files);
            if is_due && !files.is_empty() {
                last_time = time;
                page.stops.push(Stop {
                    glyph: glyph as u32,
                    time,
                    kind: StopKind::Sound(self.sound_of(glyph, files)),
                    attributes: Vec::new(),
                });
            }
        }
        // Each stays after the waits that come before its glyph.
        page.stops.sort_by_key(|stop| stop.glyph);
    }

    fn own_files_of(&self, glyph: usize) -> Option<&[String]> {
        let letter = self.glyphs.text_of(glyph);
        let mut overrides = self.reveal.sounds_for.iter();
        let found = overrides.find(|(letters, _)| letters.to_lowercase().contains(&letter.to_lowercase()));
        found.map(|(_, files)| &files[..])
    }

    fn sound_of(&self, glyph: usize, files: &[String]) -> Sound {
        let draw = |stream: u64| seeded_draw(self.seed, stream, glyph as i64);
        let semitones = (2.0 * draw(PITCH_STREAM) - 1.0) * self.reveal.sound_pitch;
        Sound {
            // Rounded, so that every platform gives the same.
            pitch: (((semitones / 12.0).exp2() * 1000.0).round() / 1000.0) as f32,
            volume: self.reveal.sound_volume as f32,
            is_typing: true,
            ..Sound::named(&files[(draw(FILE_STREAM) * files.len() as f64) as usize])
        }
    }
}
