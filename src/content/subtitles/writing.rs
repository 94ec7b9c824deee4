//! Writes cues back in the format that they came in, or as WebVTT where that would lose something.

use std::sync::Arc;

use super::ass::{END_FIELD, START_FIELD};
use super::cue::{Cue, KeptParts};
use super::cue_output::TimeMark;
use super::dialect::Dialect;
use super::file::{SubtitleFormat, Subtitles, WHOLE_CUES_NOTE};
use super::timestamp::{written_ass_time, written_time};
use super::whisper_writing::write_whisper;
use crate::runtime::ProblemKind;

impl Subtitles {
    /// Whether its own format holds all of it, and all that its file held.
    pub fn fits_own_format(&self) -> bool {
        let has_skipped_cues = self
            .warnings
            .iter()
            .any(|warning| warning.kind() == ProblemKind::Syntax);
        match self.format {
            SubtitleFormat::WebVtt | SubtitleFormat::Ass => true,
            SubtitleFormat::Srt => !has_skipped_cues && !self.cues.iter().any(|cue| cue.has_word_times()),
            SubtitleFormat::Whisper => !has_skipped_cues,
            SubtitleFormat::WhisperCpp => false,
        }
    }

    /// The same cues as a new WebVTT file, for one that does not fit its own format.
    pub fn as_webvtt(&self) -> Self {
        Self {
            cues: self.cues.iter().map(|cue| Arc::new(webvtt_cue(cue))).collect(),
            warnings: Vec::new(),
            format: SubtitleFormat::WebVtt,
            head: "WEBVTT\n\n".into(),
            tail: "".into(),
        }
    }

    /// A text that holds all of it: in its own format if that can, and else in WebVTT.
    #[cfg(feature = "editor")]
    pub fn to_whole_text(&self) -> String {
        if self.fits_own_format() {
            self.to_text()
        } else {
            self.as_webvtt().to_text()
        }
    }

    /// The text of its file.
    pub fn to_text(&self) -> String {
        match self.format {
            SubtitleFormat::Srt => (1..)
                .zip(&self.cues)
                .map(|(number, cue)| srt_block(number, cue))
                .collect(),
            SubtitleFormat::WebVtt => self.webvtt_text(),
            SubtitleFormat::Ass => {
                let lines: String = self.cues.iter().map(|cue| ass_line(cue)).collect();
                [&*self.head, &lines, &*self.tail].concat()
            }
            SubtitleFormat::Whisper | SubtitleFormat::WhisperCpp => write_whisper(&self.head, &self.cues),
        }
    }

    fn webvtt_text(&self) -> String {
        let mut text = self.head.to_string();
        let shows_cues_whole =
            self.cues.iter().any(|cue| cue.has_word_times()) && !self.cues.iter().any(|cue| cue.reveals_words());
        if shows_cues_whole && !text.contains(WHOLE_CUES_NOTE) {
            text.push_str(&format!("{WHOLE_CUES_NOTE}\n\n"));
        }
        for cue in &self.cues {
            text.push_str(&cue.kept.before);
            if !cue.kept.name.is_empty() {
                text.push_str(&format!("{}\n", cue.kept.name));
            }
            text.push_str(&block(cue, '.'));
        }
        text + &self.tail
    }
}

fn webvtt_cue(cue: &Cue) -> Cue {
    let converted = cue.dissected();
    let dialect = Dialect::WebVtt(Arc::default());
    let mut copy = Cue {
        dialect: dialect.clone(),
        text: String::new(),
        kept: KeptParts::default(),
        ..cue.clone()
    };
    // SRT's tags mean the same in WebVTT, and only its letters may need writing in another way.
    let mut tags = converted.tags.iter().peekable();
    for letter in &converted.letters {
        while let Some(tag) = tags.next_if(|tag| tag.source.start < letter.source.start) {
            copy.text.push_str(&cue.text[tag.source.clone()]);
        }
        copy.text
            .push_str(&dialect.escaped(&converted.plain[letter.plain.clone()]));
    }
    copy.text.extend(tags.map(|tag| &cue.text[tag.source.clone()]));
    if cue.dialect == Dialect::Srt {
        let settings = cue.kept.settings.split_whitespace();
        let is_of_webvtt = |setting: &&str| setting.starts_with(|first: char| first.is_ascii_lowercase());
        copy.kept.settings = Vec::from_iter(settings.filter(is_of_webvtt)).join(" ");
    }
    if cue.has_word_times() {
        copy.set_word_times(&copy.dissected(), &cue.words().words);
    }
    copy
}

/// Its text, with what `tag_of` gives at each of `marks`, by its place among them.
fn with_marks(cue: &Cue, marks: &[TimeMark], tag_of: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for (index, mark) in marks.iter().enumerate() {
        text.push_str(&cue.text[copied..mark.at]);
        text.push_str(&tag_of(index));
        copied = mark.at;
    }
    text + &cue.text[copied..]
}

/// A cue's times and text, as SRT and WebVTT write them, and the empty line after those.
fn block(cue: &Cue, point: char) -> String {
    let marks = cue.time_marks();
    let text = with_marks(cue, &marks, |index| {
        format!("<{}>", written_time(marks[index].time, '.'))
    });
    let times = format!(
        "{} --> {} {}",
        written_time(cue.start, point),
        written_time(cue.end, point),
        cue.kept.settings
    );
    let lines = [times.trim_end()]
        .into_iter()
        .chain(text.lines().filter(|line| !line.is_empty()));
    lines.flat_map(|line| [line, "\n"]).chain(["\n"]).collect()
}

fn srt_block(number: usize, cue: &Cue) -> String {
    format!("{number}\n{}", block(cue, ','))
}

fn ass_line(cue: &Cue) -> String {
    let mut marks = cue.time_marks();
    if marks.first().is_some_and(|first| first.time > cue.start) {
        marks.insert(0, TimeMark { at: 0, time: cue.start });
    }
    // The last syllable ends by its own length.
    let ends_by_mark = marks
        .last()
        .zip(cue.timed.last())
        .is_some_and(|(mark, last)| mark.at >= last.bytes.end);
    let end = if ends_by_mark {
        marks.pop().map(|mark| mark.time)
    } else {
        None
    };
    let hundredths = |time: f64| (time.clamp(cue.start, cue.end) * 100.0).round();
    let tag = if cue.kept.name.is_empty() { "k" } else { &cue.kept.name };
    let text = with_marks(cue, &marks, |index| {
        let until = marks.get(index + 1).map(|next| next.time).or(end).unwrap_or(cue.end);
        format!(
            "{{\\{tag}{}}}",
            (hundredths(until) - hundredths(marks[index].time)).max(0.0)
        )
    });
    let fields = cue
        .kept
        .settings
        .replace(START_FIELD, &written_ass_time(cue.start))
        .replace(END_FIELD, &written_ass_time(cue.end));
    format!("{}Dialogue: {fields},{text}\n", cue.kept.before)
}
