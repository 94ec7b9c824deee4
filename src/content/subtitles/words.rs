//! A cue's words, and when each is said.

use std::ops::Range;

use icu_properties::props::{EnumeratedProperty, Script};

use super::cue::{Cue, CueWords, TimedText, Word};
use super::cue_output::ConvertedCue;
use super::timestamp::rounded;
use crate::markup::{Abbreviations, Ending, Names, endings, segment};
use crate::runtime::{GlyphClass, Glyphs, Interval};

/// They put no spaces between words.
const UNSPACED_SCRIPTS: [Script; 7] = [
    Script::Han,
    Script::Hiragana,
    Script::Katakana,
    Script::Thai,
    Script::Lao,
    Script::Khmer,
    Script::Myanmar,
];

/// Some glyphs, and when they are said.
struct TimedGlyphs {
    glyphs: Range<usize>,
    times: Interval,
}

/// Shares the time of each stretch among its letters.
struct LetterClock {
    /// In order. Together they hold every glyph.
    stretches: Vec<TimedGlyphs>,
    /// How many glyphs that are not white space come before each glyph, and before the end.
    letters_before: Vec<usize>,
}

pub(super) fn is_unspaced(letter: char) -> bool {
    let is_wide_mark = matches!(letter, '\u{3001}'..='\u{303f}' | 'ー' | '・' | '\u{ff01}'..='\u{ff9f}');
    is_wide_mark || (!letter.is_ascii() && UNSPACED_SCRIPTS.contains(&Script::for_char(letter)))
}

/// What goes between two texts that are run together.
pub(super) fn space_between(first: &str, second: &str) -> &'static str {
    let needs_none = first.ends_with(is_unspaced) && second.starts_with(is_unspaced);
    if needs_none || first.is_empty() || second.is_empty() {
        ""
    } else {
        " "
    }
}

impl Cue {
    /// As it reads in any project. They are worked out once.
    pub fn words(&self) -> &CueWords {
        self.known_words.0.get_or_init(|| self.words_of(&self.dissected()))
    }

    /// As it reads in the project that has these names.
    pub fn words_among(&self, names: &dyn Names) -> CueWords {
        self.words_of(&self.converted(names, &[]))
    }

    /// Makes these the times of its words. They are bytes of `converted`, which is of this cue.
    pub(super) fn set_word_times(&mut self, converted: &ConvertedCue, words: &[Word]) {
        let timed = |word: &Word| TimedText {
            bytes: converted.source_of(word.bytes.clone()),
            times: word.times,
        };
        self.timed = words.iter().map(timed).collect();
    }

    pub(super) fn words_of(&self, converted: &ConvertedCue) -> CueWords {
        // A cue is far under the limits on a text.
        let glyphs = segment(converted.plain.clone()).unwrap_or_default();
        let clock = LetterClock::new(self, converted, &glyphs);
        let sentence_ends = sentence_ends(&converted.plain);
        let starts_word = |glyph: usize| {
            if self.has_word_times() {
                clock.stretch_of(glyph).glyphs.start == glyph
            } else {
                glyphs.words[glyph] != glyphs.words[glyph - 1]
            }
        };
        let word_of = |own: Range<usize>| {
            let bytes = glyphs.start(own.start)..glyphs.start(own.end);
            let next_end = sentence_ends.get(sentence_ends.partition_point(|end| *end < bytes.start));
            Word {
                times: clock.times_of(&own),
                ends_sentence: next_end.is_some_and(|end| bytes.contains(end)),
                bytes,
            }
        };
        CueWords {
            words: word_glyphs(&glyphs, starts_word).into_iter().map(word_of).collect(),
            plain: converted.plain.clone(),
        }
    }
}

/// The byte of the last mark of each sentence.
fn sentence_ends(plain: &str) -> Vec<usize> {
    // Only an ending that some text follows is found, and speech goes on in the next cue.
    let followed = segment(format!("{plain} The")).unwrap_or_default();
    let found = endings(&followed, 0..followed.len(), &Abbreviations::new(&[], None));
    let of_sentences = found
        .into_iter()
        .filter(|(_, ending)| matches!(ending, Ending::Sentence));
    of_sentences.map(|(glyph, _)| followed.start(glyph)).collect()
}

/// White space parts words. In a script that has none, `starts_word` does.
fn word_glyphs(glyphs: &Glyphs, starts_word: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let is_in_unspaced_script = |glyph: usize| glyphs.text_of(glyph).starts_with(is_unspaced);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for glyph in (0..glyphs.len()).filter(|glyph| !glyphs.classes[*glyph].is(GlyphClass::WHITESPACE)) {
        let is_parted = || (is_in_unspaced_script(glyph) || is_in_unspaced_script(glyph - 1)) && starts_word(glyph);
        match runs.last_mut() {
            Some(run) if run.end == glyph && !is_parted() => run.end += 1,
            _ => runs.push(glyph..glyph + 1),
        }
    }
    // Marks that stand alone go with the word before them on their line, or else with the next.
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut last_is_marks = false;
    for run in runs {
        let is_marks = run
            .clone()
            .all(|glyph| glyphs.classes[glyph].is(GlyphClass::PUNCTUATION));
        match words.last_mut() {
            Some(last) if (is_marks || last_is_marks) && !glyphs.slice(last.end..run.start).contains('\n') => {
                last.end = run.end;
                last_is_marks &= is_marks;
            }
            _ => {
                words.push(run);
                last_is_marks = is_marks;
            }
        }
    }
    words
}

impl LetterClock {
    fn new(cue: &Cue, converted: &ConvertedCue, glyphs: &Glyphs) -> Self {
        let glyph_at = |source_at: usize| glyphs.count_before(converted.plain_at(source_at));
        let last_time = match cue.said_by {
            Some(time) if !cue.has_word_times() => time,
            _ => cue.end,
        };
        let mut stretches = Vec::new();
        let mut glyph = 0;
        let mut time = cue.start;
        // What the file gives no time is said between its neighbours.
        let mut add = |end: usize, end_time: f64| {
            let end_time = end_time.min(last_time).max(time);
            if end > glyph {
                stretches.push(TimedGlyphs {
                    glyphs: glyph..end,
                    times: Interval::new(time, end_time),
                });
                glyph = end;
            }
            time = end_time;
        };
        for (index, timed) in cue.timed.iter().enumerate() {
            let next_start = cue.timed.get(index + 1).map_or(last_time, |next| next.times.start);
            add(glyph_at(timed.bytes.start), timed.times.start);
            add(glyph_at(timed.bytes.end), timed.times.end.min(next_start));
        }
        add(glyphs.len(), last_time);
        let mut letters_before = vec![0];
        for (glyph, class) in glyphs.classes.iter().enumerate() {
            letters_before.push(letters_before[glyph] + usize::from(!class.is(GlyphClass::WHITESPACE)));
        }
        Self {
            stretches,
            letters_before,
        }
    }

    fn stretch_of(&self, glyph: usize) -> &TimedGlyphs {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.glyphs.end <= glyph)]
    }

    /// Neither the first nor the last of `word` is white space.
    fn times_of(&self, word: &Range<usize>) -> Interval {
        let time_at = |stretch: &TimedGlyphs, glyph: usize| {
            let first = self.letters_before[stretch.glyphs.start];
            let count = self.letters_before[stretch.glyphs.end] - first;
            let share = (self.letters_before[glyph] - first) as f64 / count as f64;
            rounded(stretch.times.start + stretch.times.length() * share)
        };
        Interval::new(
            time_at(self.stretch_of(word.start), word.start),
            time_at(self.stretch_of(word.end - 1), word.end),
        )
    }
}
