//! Writes cues back as Whisper's JSON, with all else that the file said of them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::cue::Cue;
use super::whisper::text_field_of;
use super::words::space_between;
use crate::files::{JsonLayout, json_text};

/// Fields of a file that repeat the words of all its segments.
const WORD_LISTS: [&str; 2] = ["word_segments", "words"];

/// `head` is the file's JSON less its segments.
pub(super) fn write_whisper(head: &str, cues: &[Arc<Cue>]) -> String {
    let mut segments: Vec<Value> = cues.iter().map(|cue| segment_of(cue)).collect();
    for (index, segment) in segments.iter_mut().enumerate() {
        if let Some(id) = segment.get_mut("id").filter(|id| id.is_number()) {
            *id = index.into();
        }
    }
    let mut file: Value = serde_json::from_str(head).unwrap_or_default();
    if !file.is_object() {
        return json_text(&segments.into(), JsonLayout::Lines);
    }
    if let Some(text) = file.get_mut("text") {
        let mut whole = String::new();
        for cue in cues {
            whole.push_str(space_between(&whole, &cue.text));
            whole.push_str(&cue.text);
        }
        *text = spaced_like(text, &whole);
    }
    for field in WORD_LISTS {
        if let Some(list) = file.get_mut(field) {
            let words = segments.iter().filter_map(|segment| segment["words"].as_array());
            *list = words.flatten().cloned().collect();
        }
    }
    file["segments"] = segments.into();
    json_text(&file, JsonLayout::Lines)
}

/// `text`, after a space if `old` starts with one.
fn spaced_like(old: &Value, text: &str) -> Value {
    let has_space = old.as_str().is_some_and(|old| old.starts_with(' '));
    format!("{}{text}", if has_space { " " } else { "" }).into()
}

fn segment_of(cue: &Cue) -> Value {
    let mut segment: Value = serde_json::from_str(&cue.kept.settings).unwrap_or_else(|_| json!({}));
    segment["start"] = cue.start.into();
    segment["end"] = cue.end.into();
    segment["text"] = spaced_like(&segment["text"], &cue.text);
    if cue.has_word_times() {
        let old_words = segment["words"].as_array().cloned().unwrap_or_default();
        segment["words"] = words_of(cue, &old_words).into();
    } else if let Some(words) = segment.get_mut("words") {
        *words = json!([]);
    }
    segment
}

/// A word whose text has not changed keeps its other fields, such as how sure the recogniser was of it.
fn words_of(cue: &Cue, mut old_words: &[Value]) -> Vec<Value> {
    let field = old_words.first().map_or("word", text_field_of);
    let have_own_spaces = old_words
        .iter()
        .any(|word| word[field].as_str().is_some_and(|text| text.starts_with(' ')));
    let said = cue.words();
    let mut written = Vec::new();
    for word in &said.words {
        let text = said.text_of(word);
        let is_same = |old: &Value| old[field].as_str().is_some_and(|old| old.trim() == text);
        let mut record = json!({});
        if let Some(index) = old_words.iter().position(is_same) {
            record = old_words[index].clone();
            old_words = &old_words[index + 1..];
        }
        let follows_gap = !said.plain[..word.bytes.start].ends_with(|letter: char| !letter.is_whitespace());
        let space = if have_own_spaces && follows_gap { " " } else { "" };
        record[field] = format!("{space}{text}").into();
        record["start"] = word.times.start.into();
        record["end"] = word.times.end.into();
        written.push(record);
    }
    written
}
