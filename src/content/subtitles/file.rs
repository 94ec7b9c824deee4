//! A subtitle file in any format, read and tidied.

use std::sync::Arc;

use super::ass::{is_ass, read_ass};
use super::cue::Cue;
use super::cue_list::CueList;
use super::placement::CuePlace;
use super::srt::read_srt;
use super::tidy::tidied;
use super::webvtt::{is_webvtt, read_webvtt};
use super::whisper::{Recogniser, is_json, read_json};
use crate::runtime::{Problem, ProblemKind};

/// A comment in a WebVTT file whose inner timestamps only time its words, and do not make them appear one by one.
pub(super) const WHOLE_CUES_NOTE: &str = "NOTE Kinetype shows each cue whole.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SubtitleFormat {
    Srt,
    WebVtt,
    /// SSA too.
    Ass,
    Whisper,
    WhisperCpp,
}

/// Its copies share the cues that have not changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subtitles {
    /// In order of their starts.
    pub cues: Vec<Arc<Cue>>,
    pub warnings: Vec<Problem>,
    pub format: SubtitleFormat,
    /// What the file holds before its first cue and after its last. In JSON, the head is all but the cues.
    pub(super) head: Arc<str>,
    pub(super) tail: Arc<str>,
}

// With this, two items that share their cues compare them by their address.
impl Eq for Subtitles {}

impl Subtitles {
    /// Reads text whose lines end in LF. It fails if it is over a limit, or if there is text and no cue can be read.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (list, format) = read_cues(text)?;
        let CueList {
            mut cues,
            mut warnings,
            head,
            tail,
        } = list;
        let reveals_words = !head.contains(WHOLE_CUES_NOTE);
        for cue in &mut cues {
            read_inside(cue, format, reveals_words);
        }
        cues.sort_by(|a, b| a.start.total_cmp(&b.start));
        let cues = tidied(cues, &mut warnings);
        if cues.is_empty() {
            if let Some(first) = warnings.first() {
                let message = format!(
                    "no cue can be read as SRT, WebVTT, ASS or Whisper's JSON; {}",
                    first.message()
                );
                return Err(Problem::error(ProblemKind::Syntax, message).at(first.place().clone()));
            }
            let message = "the file has no cues; check that it was saved whole";
            warnings.push(Problem::warning(ProblemKind::MissingValue, message));
        }
        Ok(Self {
            cues,
            warnings,
            format,
            head: head.into(),
            tail: tail.into(),
        })
    }

    /// Whether some bytes start as JSON does.
    pub fn are_json(bytes: &[u8]) -> bool {
        is_json(&String::from_utf8_lossy(&bytes[..bytes.len().min(256)]))
    }
}

fn read_cues(text: &str) -> Result<(CueList, SubtitleFormat), Problem> {
    Ok(if is_webvtt(text) {
        (read_webvtt(text)?, SubtitleFormat::WebVtt)
    } else if is_json(text) {
        match read_json(text)? {
            (list, Recogniser::Whisper) => (list, SubtitleFormat::Whisper),
            (list, Recogniser::WhisperCpp) => (list, SubtitleFormat::WhisperCpp),
        }
    } else if is_ass(text) {
        (read_ass(text)?, SubtitleFormat::Ass)
    } else {
        (read_srt(text)?, SubtitleFormat::Srt)
    })
}

/// Finds a cue's place, and the times in its text.
fn read_inside(cue: &mut Cue, format: SubtitleFormat, reveals_words: bool) {
    match format {
        SubtitleFormat::Srt | SubtitleFormat::WebVtt => {
            cue.place = CuePlace::of_settings(&cue.kept.settings);
            cue.take_timestamps();
            cue.reveals_words = reveals_words && cue.has_word_times();
        }
        SubtitleFormat::Ass => cue.take_karaoke(),
        SubtitleFormat::Whisper | SubtitleFormat::WhisperCpp => return,
    }
    cue.place = CuePlace::of_overrides(&cue.text).unwrap_or(cue.place);
}
