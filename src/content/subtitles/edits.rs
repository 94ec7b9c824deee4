//! What a person does to a subtitle file. Cues are given by their places in it, and one that is not there is let be.

use std::sync::Arc;

use super::cue::Cue;
use super::file::{SubtitleFormat, Subtitles};
use super::tidy::mark_running_speech;
use super::timestamp::rounded;
use crate::runtime::{Interval, limits};

/// No edit makes a cue or a word shorter than this many seconds, which ASS can still write.
const SHORTEST: f64 = 0.01;

impl Subtitles {
    /// Gives a cue another plain text. Its markup, and the times of its words, stay.
    pub fn retype(&mut self, index: usize, plain: &str) {
        // An empty line would end the cue in its file.
        let lines: Vec<&str> = plain.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let plain = lines.join("\n");
        let plain = &plain[..plain.floor_char_boundary(limits::CUE_BYTES.most as usize / 10)];
        self.change(index, |cue| cue.retype(plain));
    }

    /// Moves a cue with its words, but not to before 0. Returns its new place.
    pub fn move_cue(&mut self, index: usize, seconds: f64) -> usize {
        self.change(index, |cue| cue.shift(seconds.max(-cue.start)))
    }

    /// Moves a cue's ends, and leaves its timed words where they are. Returns its new place.
    pub fn trim_cue(&mut self, index: usize, times: Interval) -> usize {
        self.change(index, |cue| {
            cue.start = rounded(times.start).max(0.0);
            cue.end = rounded(times.end.max(cue.start + SHORTEST));
            for timed in &mut cue.timed {
                let [start, end] = [timed.times.start, timed.times.end].map(|time| time.clamp(cue.start, cue.end));
                timed.times = Interval::new(start, end);
            }
        })
    }

    /// Gives a word other times within its cue. Its neighbours give way, but keep a moment of their own.
    pub fn time_word(&mut self, index: usize, word: usize, times: Interval) {
        self.change(index, |cue| {
            let converted = cue.dissected();
            let mut words = cue.words_of(&converted).words;
            if word >= words.len() {
                return;
            }
            let earliest = word
                .checked_sub(1)
                .map_or(cue.start, |before| words[before].times.start + SHORTEST);
            let latest = words.get(word + 1).map_or(cue.end, |next| next.times.end - SHORTEST);
            let start = rounded(times.start.min(latest - SHORTEST).max(earliest));
            let end = rounded(times.end.max(start + SHORTEST).min(latest).max(start));
            words[word].times = Interval::new(start, end);
            if let Some(before) = words[..word].last_mut() {
                before.times.end = before.times.end.min(start);
            }
            if let Some(next) = words.get_mut(word + 1) {
                next.times.start = next.times.start.max(end);
            }
            cue.set_word_times(&converted, &words);
        });
    }

    /// Makes two of a cue, of which the second starts with `word`. Returns whether there is room for both.
    pub fn split(&mut self, index: usize, word: usize) -> bool {
        let Some(whole) = self.cues.get(index).cloned() else {
            return false;
        };
        let said = whole.words();
        let Some([before, first]) = word.checked_sub(1).and_then(|before| said.words.get(before..=word)) else {
            return false;
        };
        if whole.times().length() < 2.0 * SHORTEST {
            return false;
        }
        let time = rounded(first.times.start.min(whole.end - SHORTEST).max(whole.start + SHORTEST));
        let mut earlier = Cue::clone(&whole);
        if earlier.has_word_times() {
            earlier.pin_words();
        }
        let mut later = earlier.clone();
        earlier.keep_only(0..before.bytes.end);
        earlier.end = time;
        later.keep_only(first.bytes.start..said.plain.len());
        later.start = time;
        later.kept.before.clear();
        if self.format == SubtitleFormat::WebVtt {
            later.kept.name.clear();
        }
        self.cues.splice(index..=index, [earlier, later].map(Arc::new));
        self.put_in_order();
        true
    }

    /// Makes one cue of this one and the next. Returns whether there is a next, and room for it.
    pub fn join(&mut self, index: usize) -> bool {
        let Some([first, next]) = self.cues.get(index..index + 2) else {
            return false;
        };
        if limits::CUE_BYTES
            .check(2 * (first.text.len() + next.text.len()) as u64)
            .is_err()
        {
            return false;
        }
        let next = self.cues.remove(index + 1);
        self.change(index, |cue| cue.join(&next));
        true
    }

    /// The comments before it stay in the file.
    pub fn remove(&mut self, index: usize) {
        if index >= self.cues.len() {
            return;
        }
        let comments = self.cues.remove(index).kept.before.clone();
        if index < self.cues.len() {
            self.change(index, |next| next.kept.before.insert_str(0, &comments));
        } else {
            self.tail = (comments + &self.tail).into();
        }
        self.put_in_order();
    }

    /// Moves every cue, but the first not to before 0.
    pub fn shift_all(&mut self, seconds: f64) {
        let seconds = seconds.max(-self.cues.first().map_or(0.0, |first| first.start));
        for cue in &mut self.cues {
            let mut shifted = Cue::clone(cue);
            shifted.shift(seconds);
            *cue = Arc::new(shifted);
        }
        self.put_in_order();
    }

    /// Replaces each `found` in the plain text of every cue, and returns how many there were.
    pub fn replace_all(&mut self, found: &str, with: &str) -> usize {
        if found.is_empty() {
            return 0;
        }
        let mut count = 0;
        for cue in &mut self.cues {
            let starts: Vec<usize> = cue.words().plain.match_indices(found).map(|(start, _)| start).collect();
            let grown = cue.text.len() + starts.len() * with.len();
            if starts.is_empty() || limits::CUE_BYTES.check(2 * grown as u64).is_err() {
                continue;
            }
            let mut changed = Cue::clone(cue);
            for start in starts.iter().rev() {
                changed.replace(*start..start + found.len(), with);
            }
            count += starts.len();
            *cue = Arc::new(changed);
        }
        count
    }

    /// Returns the cue's new place.
    fn change(&mut self, index: usize, change: impl FnOnce(&mut Cue)) -> usize {
        let Some(old) = self.cues.get(index) else { return index };
        let mut cue = Cue::clone(old);
        change(&mut cue);
        self.cues.remove(index);
        let first = self.cues.partition_point(|other| other.start < cue.start);
        let last = self.cues.partition_point(|other| other.start <= cue.start);
        let place = index.clamp(first, last);
        self.cues.insert(place, Arc::new(cue));
        mark_running_speech(&mut self.cues);
        place
    }

    fn put_in_order(&mut self) {
        self.cues.sort_by(|a, b| a.start.total_cmp(&b.start));
        mark_running_speech(&mut self.cues);
    }
}
