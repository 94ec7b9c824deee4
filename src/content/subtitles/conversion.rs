//! A cue's text as Kinetype's markup, and as plain text.

use super::ass_text::convert_ass;
use super::cue::Cue;
use super::cue_output::{ConvertedCue, CueOutput, TimeMark};
use super::cue_text::convert_tagged;
use super::dialect::Dialect;
use crate::markup::{NameKind, Names};
use crate::runtime::TIME_EPSILON;

/// Stands in for a project where a cue is only cut up or compared. A tag of a project's own is then known by its close.
struct AnyProject {
    has_bare_close: bool,
}

impl Names for AnyProject {
    fn has(&self, kind: NameKind, name: &str) -> bool {
        kind == NameKind::Effect && self.has_bare_close && name.starts_with(char::is_alphabetic)
    }

    fn all(&self, _: NameKind) -> Vec<&str> {
        Vec::new()
    }
}

impl Cue {
    /// Its text in Kinetype's markup, all of which shows at once.
    pub fn markup(&self, names: &dyn Names) -> String {
        self.converted(names, &[]).markup
    }

    /// The same, with an `<at>` tag for each time that the file gives inside it.
    pub fn timed_markup(&self, names: &dyn Names) -> String {
        let mut marks = self.time_marks();
        for mark in &mut marks {
            mark.time = (mark.time.min(self.end) - self.start).max(0.0);
        }
        self.converted(names, &marks).markup
    }

    /// Its text with no markup, with its lines joined by LF.
    #[cfg(test)]
    pub fn plain(&self, names: &dyn Names) -> String {
        self.converted(names, &[]).plain
    }

    /// As it reads in any project.
    pub(super) fn dissected(&self) -> ConvertedCue {
        let has_bare_close = self.text.contains("</>");
        self.converted(&AnyProject { has_bare_close }, &[])
    }

    pub(super) fn converted(&self, names: &dyn Names, reveals: &[TimeMark]) -> ConvertedCue {
        let mut output = CueOutput::new(reveals);
        match self.dialect {
            Dialect::Srt | Dialect::WebVtt(_) => convert_tagged(self, names, output),
            Dialect::Ass(style) => convert_ass(&self.text, style, output),
            Dialect::Plain => {
                for (at, letter) in self.text.char_indices() {
                    output.reach(at);
                    output.add_letter(letter, at..at + letter.len_utf8());
                }
                output.finish(String::new())
            }
        }
    }

    /// The fewest that give its timed texts: each one's start, and its end where nothing else starts or ends then.
    pub(super) fn time_marks(&self) -> Vec<TimeMark> {
        let mut marks = Vec::new();
        for (index, timed) in self.timed.iter().enumerate() {
            let opens_cue = index == 0 && self.timed.len() > 1 && timed.times.start <= self.start + TIME_EPSILON;
            if !opens_cue {
                marks.push(TimeMark {
                    at: timed.bytes.start,
                    time: timed.times.start,
                });
            }
            let next_start = self.timed.get(index + 1).map_or(self.end, |next| next.times.start);
            if timed.times.end + TIME_EPSILON < next_start {
                marks.push(TimeMark {
                    at: timed.bytes.end,
                    time: timed.times.end,
                });
            }
        }
        marks
    }
}
