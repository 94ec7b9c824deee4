//! The JSON of speech recognisers: `segments` as Whisper, WhisperX and stable-ts write them, and the `transcription` of
//! whisper.cpp.

use std::ops::Range;

use serde_json::Value;

use super::cue::{Cue, TimedText};
use super::cue_list::{BACKWARD_TIMES, CueList, skipped_cue};
use super::dialect::Dialect;
use super::words::{is_unspaced, space_between};
use crate::files::JsonFile;
use crate::runtime::{FieldPath, Interval, Problem, ProblemKind};

/// No time in a file is later, as none in SRT can be.
const LATEST: f64 = 1e9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recogniser {
    Whisper,
    WhisperCpp,
}

/// A word or a token, as the file lists it.
struct ListedWord<'a> {
    text: &'a str,
    /// WhisperX has none for a number.
    times: Option<Interval>,
}

/// The braces of MicroDVD and of overrides are no JSON.
pub(super) fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|letter| !letter.is_whitespace());
    matches!(
        [marks.next(), marks.next()],
        [Some('{'), Some('"' | '}' | '/')] | [Some('['), Some('{' | ']')]
    )
}

pub(super) fn read_json(text: &str) -> Result<(CueList, Recogniser), Problem> {
    let mut file = JsonFile::parse(text)?.value;
    let (recogniser, field) = match file.get("transcription") {
        Some(_) => (Recogniser::WhisperCpp, "transcription"),
        None => (Recogniser::Whisper, "segments"),
    };
    // A file may also be the list alone.
    let listed = match file.get_mut(field) {
        Some(list) => list.take(),
        None => file.take(),
    };
    let Value::Array(segments) = listed else {
        let message =
            "this JSON has no list of \"segments\" and no \"transcription\"; choose a file that Whisper wrote";
        return Err(Problem::error(ProblemKind::WrongFile, message));
    };
    // One service lists the words beside the segments, and not in them.
    let loose_words = words_in(&file["words"]);
    let mut list = CueList::default();
    let mut has_spaced_start = false;
    for (index, segment) in segments.iter().enumerate() {
        match cue_of(segment, index, &loose_words, recogniser) {
            Ok(cue) if cue.text.is_empty() => {}
            Ok(cue) => {
                let written = segment["text"].as_str().unwrap_or_default();
                // With one token a line, whisper.cpp starts each word with a space, and the rest of it with none.
                let is_rest_of_word = recogniser == Recogniser::WhisperCpp
                    && has_spaced_start
                    && !written.contains(char::is_whitespace)
                    && !written.starts_with(is_unspaced);
                has_spaced_start |= written.starts_with(' ');
                match list.cues.last_mut() {
                    Some(last) if is_rest_of_word => last.append(&cue, ""),
                    _ => list.add(cue),
                }
            }
            Err(cause) => list
                .warnings
                .push(skipped_cue(cause).at(FieldPath::of("segments").item(index))),
        }
        list.check_limits()?;
    }
    list.head = file.to_string();
    Ok((list, recogniser))
}

fn times_of(record: &Value) -> Option<Interval> {
    let seconds = |value: &Value, unit: f64| {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
        (number.abs() <= LATEST).then_some((number / unit).max(0.0))
    };
    let (start, end) = match record.get("offsets") {
        Some(offsets) => (seconds(&offsets["from"], 1000.0), seconds(&offsets["to"], 1000.0)),
        None => (seconds(&record["start"], 1.0), seconds(&record["end"], 1.0)),
    };
    Some(Interval::new(start?, end?))
}

/// The field that holds a word's own text.
pub(super) fn text_field_of(word: &Value) -> &'static str {
    if word.get("word").is_some() { "word" } else { "text" }
}

fn words_in(list: &Value) -> Vec<ListedWord<'_>> {
    let mut words = Vec::new();
    for word in list.as_array().into_iter().flatten() {
        let text = word[text_field_of(word)].as_str().unwrap_or_default();
        let is_control_token = text.starts_with("[_") || text.starts_with("<|");
        if !is_control_token && !text.trim().is_empty() {
            let times = times_of(word).filter(|times| times.length() >= 0.0);
            words.push(ListedWord { text, times });
        }
    }
    words
}

/// The error says why it is skipped.
fn cue_of(
    segment: &Value,
    index: usize,
    loose_words: &[ListedWord<'_>],
    recogniser: Recogniser,
) -> Result<Cue, &'static str> {
    let own_words = words_in(
        &segment[if recogniser == Recogniser::Whisper {
            "words"
        } else {
            "tokens"
        }],
    );
    let word_times = || own_words.iter().filter_map(|word| word.times);
    let of_words = word_times().next().zip(word_times().next_back());
    let of_words = of_words.map(|(first, last)| Interval::new(first.start, last.end));
    let Some(times) = times_of(segment).or(of_words) else {
        return Err("it has no times; give it a \"start\" and an \"end\" in seconds");
    };
    if times.length() < 0.0 {
        return Err(BACKWARD_TIMES);
    }
    let first_from = |time: f64| loose_words.partition_point(|word| word.times.is_none_or(|own| own.start < time));
    let words = match &own_words[..] {
        [] => loose_words
            .get(first_from(times.start)..first_from(times.end))
            .unwrap_or_default(),
        own => own,
    };
    let mut cue = Cue::new(times, index, Dialect::Plain);
    cue.text = segment["text"].as_str().unwrap_or_default().trim().to_owned();
    let mut places = places_by_letters(&cue.text, words).or_else(|| places_by_spaces(&cue.text, words));
    // A token may be half a letter, so tokens cannot stand in for the text.
    if places.is_none() && recogniser == Recogniser::Whisper && !own_words.is_empty() {
        cue.text = text_of(words);
        places = places_by_letters(&cue.text, words);
    }
    for (word, bytes) in words.iter().zip(places.unwrap_or_default()) {
        cue.timed.extend(word.times.map(|times| TimedText { bytes, times }));
    }
    if recogniser == Recogniser::Whisper {
        cue.kept.settings = segment.to_string();
        // Aligned words may reach past their segment.
        if let Some(said) = of_words {
            cue.start = cue.start.min(said.start);
            cue.end = cue.end.max(said.end);
        }
    }
    Ok(cue)
}

/// The bytes of each word in `text`. None unless they spell it, white space aside.
fn places_by_letters(text: &str, words: &[ListedWord<'_>]) -> Option<Vec<Range<usize>>> {
    let mut rest = text;
    let mut places = Vec::new();
    for word in words {
        let start = text.len() - rest.trim_start().len();
        for part in word.text.split_whitespace() {
            rest = rest.trim_start().strip_prefix(part)?;
        }
        places.push(start..text.len() - rest.len());
    }
    rest.is_empty().then_some(places)
}

/// For a text whose spelling or punctuation has been mended. None unless it has as many words as are listed.
fn places_by_spaces(text: &str, words: &[ListedWord<'_>]) -> Option<Vec<Range<usize>>> {
    let mut places: Vec<Range<usize>> = Vec::new();
    for part in text.split_whitespace() {
        let from = places.last().map_or(0, |last| last.end);
        let start = from + text[from..].find(part)?;
        places.push(start..start + part.len());
    }
    (places.len() == words.len()).then_some(places)
}

fn text_of(words: &[ListedWord<'_>]) -> String {
    let have_own_spaces = words.iter().any(|word| word.text.starts_with(' '));
    let mut text = String::new();
    for word in words {
        if !have_own_spaces {
            text.push_str(space_between(&text, word.text));
        }
        text.push_str(word.text);
    }
    text.trim().to_owned()
}
