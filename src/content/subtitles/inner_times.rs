//! Takes the times of words out of a cue's text: WebVTT's inner timestamps, and the karaoke tags of ASS.

use super::ass_text::{Override, leading_block};
use super::cue::{Cue, TimedText};
use super::cue_output::TimeMark;
use super::cue_text::time_of_tag;
use super::timestamp::rounded;
use crate::runtime::Interval;

impl Cue {
    pub(super) fn take_timestamps(&mut self) {
        let may_have_any = self.text.contains('<') && self.text.contains(':');
        if !may_have_any {
            return;
        }
        let mut text = String::new();
        let mut marks = Vec::new();
        let mut copied = 0;
        for tag in self.dissected().tags {
            if let Some(time) = time_of_tag(&self.text[tag.source.clone()]) {
                text.push_str(&self.text[copied..tag.source.start]);
                copied = tag.source.end;
                marks.push(TimeMark { at: text.len(), time });
            }
        }
        self.text = text + &self.text[copied..];
        self.set_marks(&marks);
    }

    pub(super) fn take_karaoke(&mut self) {
        let source = std::mem::take(&mut self.text);
        let mut marks = Vec::new();
        let mut time = self.start;
        let mut rest = source.as_str();
        while let Some(first) = rest.chars().next() {
            let Some(block) = leading_block(rest) else {
                self.text.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            rest = &rest[block.len() + 2..];
            let mut others = Vec::new();
            for (index, written) in block.split('\\').enumerate() {
                let command = Override::new(written);
                match command.karaoke_seconds() {
                    Some(seconds) if index > 0 => {
                        let at = self.text.len();
                        marks.push(TimeMark { at, time });
                        time = rounded(time + seconds);
                        self.kept.name = command.name.to_owned();
                    }
                    _ => others.push(written),
                }
            }
            if others != [""] {
                self.text.push_str(&format!("{{{}}}", others.join("\\")));
            }
        }
        if !marks.is_empty() {
            let at = self.text.len();
            marks.push(TimeMark { at, time });
        }
        self.set_marks(&marks);
    }

    /// What lies between two marks is said between their times.
    fn set_marks(&mut self, marks: &[TimeMark]) {
        if marks.is_empty() {
            return;
        }
        let converted = self.dissected();
        let last = TimeMark {
            at: self.text.len(),
            time: self.end,
        };
        let mut from = TimeMark {
            at: 0,
            time: self.start,
        };
        for mark in marks.iter().chain([&last]) {
            let time = mark.time.min(self.end).max(from.time);
            let between = &converted.plain[converted.plain_at(from.at)..converted.plain_at(mark.at)];
            if !between.trim().is_empty() {
                self.timed.push(TimedText {
                    bytes: from.at..mark.at,
                    times: Interval::new(from.time, time),
                });
            }
            from = TimeMark { at: mark.at, time };
        }
    }
}
