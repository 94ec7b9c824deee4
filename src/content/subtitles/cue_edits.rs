//! Changes to one cue. Each keeps the markup around the letters, and the times of the words.

use std::ops::Range;

use super::cue::{Cue, KnownWords, TimedText};
use super::dialect::Dialect;
use super::timestamp::rounded;
use super::words::space_between;
use crate::runtime::Interval;

/// Text to put at a byte of a cue's own.
#[derive(Default)]
struct Insertion {
    at: usize,
    written: String,
    /// Whether it goes on with the word before it.
    continues_word: bool,
}

/// How many bytes two lists have in common at their starts, and then at their ends.
fn same_ends<T: Copy + PartialEq>(old: &[T], new: &[T], bytes_of: fn(T) -> usize) -> (usize, usize) {
    let is_same = |(old, new): &(&T, &T)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let from_end = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_end.take_while(is_same).count();
    let bytes_in = |parts: &[T]| parts.iter().copied().map(bytes_of).sum();
    (bytes_in(&old[..head]), bytes_in(&old[old.len() - tail..]))
}

impl Cue {
    /// Makes it read `plain`, by changing as little as will do.
    pub(super) fn retype(&mut self, plain: &str) {
        let old = self.dissected().plain;
        let old_parts: Vec<&str> = old.split_inclusive(char::is_whitespace).collect();
        let new_parts: Vec<&str> = plain.split_inclusive(char::is_whitespace).collect();
        if old_parts.len() != new_parts.len() {
            let (head, tail) = same_ends(&old_parts, &new_parts, |part| part.len());
            self.replace_difference(head, &old[head..old.len() - tail], &plain[head..plain.len() - tail]);
            return;
        }
        // Word by word, so that those between two changes keep their times.
        let mut start = old.len();
        for (old_part, new_part) in old_parts.into_iter().zip(new_parts).rev() {
            start -= old_part.len();
            if old_part != new_part {
                self.replace_difference(start, old_part, new_part);
            }
        }
    }

    /// Its plain text has `old` at the byte `start`.
    fn replace_difference(&mut self, start: usize, old: &str, new: &str) {
        let (head, tail) = same_ends(
            &Vec::from_iter(old.chars()),
            &Vec::from_iter(new.chars()),
            char::len_utf8,
        );
        self.replace(start + head..start + old.len() - tail, &new[head..new.len() - tail]);
    }

    /// Puts `with` in place of some bytes of its plain text.
    pub(super) fn replace(&mut self, plain: Range<usize>, with: &str) {
        let old = self.dissected().plain;
        let new = [&old[..plain.start], with, &old[plain.end..]].concat();
        let is_in_word = |letter: char| !letter.is_whitespace();
        let word_start = old[..plain.start].trim_end_matches(is_in_word).len();
        let word_end = old.len() - old[plain.end..].trim_start_matches(is_in_word).len();
        let before = self.clone();
        // With the letters beside it, it may spell markup. Then those are written again too.
        for reach in [plain, word_start..word_end, 0..old.len()] {
            *self = before.clone();
            self.write_over(reach.clone(), &new[reach.start..new.len() - (old.len() - reach.end)]);
            if self.dissected().plain.split_whitespace().eq(new.split_whitespace()) {
                return;
            }
        }
    }

    fn write_over(&mut self, plain: Range<usize>, with: &str) {
        let converted = self.dissected();
        let letters = converted.letters_of(plain.clone());
        let mut insertion = Insertion::default();
        if let (Some(first), Some(last)) = (letters.first(), letters.last()) {
            // Several spaces are one letter, of which some may be meant to stay.
            let before = &converted.plain[first.plain.start..plain.start];
            let after = &converted.plain[plain.end..last.plain.end];
            insertion.at = first.source.start;
            insertion.written = self.dialect.escaped(&[before, with, after].concat());
        } else {
            let before = &converted.plain[..plain.start];
            insertion.continues_word = before.ends_with(|letter: char| !letter.is_whitespace());
            insertion.at = if insertion.continues_word {
                converted.source_of(0..plain.start).end
            } else {
                converted.source_of(plain.start..converted.plain.len()).start
            };
            insertion.written = self.dialect.escaped(with);
        }
        let removed: Vec<Range<usize>> = letters.iter().map(|letter| letter.source.clone()).collect();
        self.splice(&removed, &insertion);
        self.drop_blank_times(!with.is_empty());
    }

    /// Takes bytes out of its own text. They are in order.
    pub(super) fn remove(&mut self, removed: &[Range<usize>]) {
        self.splice(removed, &Insertion::default());
    }

    /// `removed` is in order, and none of it lies before the insertion.
    fn splice(&mut self, removed: &[Range<usize>], insertion: &Insertion) {
        let mut is_removed = vec![false; self.text.len()];
        for bytes in removed {
            is_removed[bytes.clone()].fill(true);
        }
        let mut removed_before = vec![0];
        for (byte, is_removed) in is_removed.iter().enumerate() {
            removed_before.push(removed_before[byte] + usize::from(*is_removed));
        }
        let moved = |byte: usize| {
            let is_later = byte > insertion.at || (byte == insertion.at && insertion.continues_word);
            byte - removed_before[byte] + if is_later { insertion.written.len() } else { 0 }
        };
        for timed in &mut self.timed {
            timed.bytes = moved(timed.bytes.start)..moved(timed.bytes.end);
        }
        let kept = self.text.char_indices().filter(|(byte, _)| !is_removed[*byte]);
        self.text = kept.map(|(_, letter)| letter).collect();
        self.text.insert_str(insertion.at, &insertion.written);
        self.known_words = KnownWords::default();
    }

    /// Forgets the times of words that are gone. Where they were `replaced`, the word before lasts as long as they did.
    fn drop_blank_times(&mut self, replaced: bool) {
        let converted = self.dissected();
        for timed in std::mem::take(&mut self.timed) {
            let shown = converted.plain_at(timed.bytes.start)..converted.plain_at(timed.bytes.end);
            if !converted.plain[shown].trim().is_empty() {
                self.timed.push(timed);
            } else if replaced && let Some(last) = self.timed.last_mut() {
                last.times.end = timed.times.end;
            }
        }
    }

    /// Gives each word the times that it has now, which then stay as they are whatever else changes.
    pub(super) fn pin_words(&mut self) {
        let converted = self.dissected();
        let said = self.words_of(&converted);
        self.set_word_times(&converted, &said.words);
    }

    /// Takes out all but some bytes of its plain text.
    pub(super) fn keep_only(&mut self, plain: Range<usize>) {
        let converted = self.dissected();
        let before = converted.letters_of(0..plain.start).iter();
        let after = converted.letters_of(plain.end..converted.plain.len()).iter();
        self.remove(&Vec::from_iter(before.chain(after).map(|letter| letter.source.clone())));
        self.drop_blank_times(false);
        if matches!(self.dialect, Dialect::Srt | Dialect::WebVtt(_)) {
            self.drop_empty_tags();
        }
    }

    fn drop_empty_tags(&mut self) {
        let mut removed = Vec::new();
        // The opening tags since the last letter.
        let mut open: Vec<Range<usize>> = Vec::new();
        let mut last_end = 0;
        for tag in self.dissected().tags {
            if tag.source.start != last_end {
                open.clear();
            }
            last_end = tag.source.end;
            let written = &self.text[tag.source.clone()];
            if let Some(name) = written.strip_prefix("</") {
                let name = name.trim_end_matches('>');
                match open.pop_if(|opening| self.text[opening.start + 1..].starts_with(name)) {
                    Some(opening) => removed.extend([opening, tag.source]),
                    None => open.clear(),
                }
            } else if written.starts_with('<') {
                open.push(tag.source);
            }
        }
        self.remove(&removed);
    }

    /// Goes on with another cue's text, after a space if its script has them.
    pub(super) fn join(&mut self, next: &Self) {
        self.append(next, space_between(&self.dissected().plain, &next.dissected().plain));
    }

    pub(super) fn append(&mut self, next: &Self, space: &str) {
        let mut next = next.clone();
        if self.has_word_times() || next.has_word_times() {
            self.pin_words();
            next.pin_words();
        }
        for cue in [&mut *self, &mut next] {
            let letters = cue.dissected().letters.into_iter();
            let unseen = letters.filter(|letter| letter.plain.is_empty());
            cue.remove(&Vec::from_iter(unseen.map(|letter| letter.source)));
        }
        self.text.push_str(&self.dissected().closing);
        self.text.push_str(space);
        let offset = self.text.len();
        self.text.push_str(&next.text);
        self.timed.extend(next.timed.iter().map(|timed| TimedText {
            bytes: timed.bytes.start + offset..timed.bytes.end + offset,
            times: timed.times,
        }));
        self.start = self.start.min(next.start);
        self.end = self.end.max(next.end);
        self.said_by = None;
        self.reveals_words |= next.reveals_words;
        self.kept.before.push_str(&next.kept.before);
    }

    /// Moves it and its words in time.
    pub(super) fn shift(&mut self, seconds: f64) {
        let shifted = |time: f64| rounded(time + seconds).max(0.0);
        self.start = shifted(self.start);
        self.end = shifted(self.end);
        for timed in &mut self.timed {
            timed.times = Interval::new(shifted(timed.times.start), shifted(timed.times.end));
        }
        self.known_words = KnownWords::default();
    }
}
