//! What a cue's text becomes, whatever its dialect: Kinetype's markup, plain text, and where each letter came from.

use std::ops::Range;

/// How WebVTT's reader keeps a line of only spaces, with the line break before it.
pub(super) const BLANK_LINE: &str = "\n ";

#[derive(Default)]
pub(super) struct ConvertedCue {
    pub markup: String,
    pub plain: String,
    /// In order, with its white space.
    pub letters: Vec<CueLetter>,
    /// In order.
    pub tags: Vec<CueTag>,
    /// What would close the tags that it leaves open, in its own dialect.
    pub closing: String,
}

pub(super) struct CueLetter {
    pub source: Range<usize>,
    /// Empty for white space that does not show.
    pub plain: Range<usize>,
    pub style: LetterStyle,
}

/// The tags around a letter. The fewer, the earlier in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LetterStyle {
    pub depth: usize,
    hash: u64,
}

/// Some of the file's own markup.
pub(super) struct CueTag {
    pub source: Range<usize>,
    /// How many bytes of the plain text come before it, less any white space at their end.
    pub plain_at: usize,
}

/// A time that stands at a byte of a cue's text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeMark {
    pub at: usize,
    pub time: f64,
}

#[derive(Default)]
pub(super) struct CueOutput<'a> {
    converted: ConvertedCue,
    /// Those that are still to come. Their times count from the cue's start.
    reveals: &'a [TimeMark],
    /// One for each tag of ours that is open.
    styles: Vec<LetterStyle>,
    /// White space that is written only if more text follows on its line, or a line break if more lines do.
    gap: String,
    /// Where the letters of the gap start in the list.
    gap_start: usize,
    /// Lines of only spaces since the last letter.
    blank_lines: usize,
    /// Tags since the last letter. They go after the gap, so that a timed word's space stays with the word before.
    pending_tags: String,
}

impl ConvertedCue {
    /// The first byte of the plain text that comes from `source_at` or later.
    pub fn plain_at(&self, source_at: usize) -> usize {
        let next = self.letters.partition_point(|letter| letter.source.start < source_at);
        self.letters
            .get(next)
            .map_or(self.plain.len(), |letter| letter.plain.start)
    }

    /// The letters that some of the plain text shows, with any white space beside them that it does not.
    pub fn letters_of(&self, plain: Range<usize>) -> &[CueLetter] {
        let first = self.letters.partition_point(|letter| letter.plain.end <= plain.start);
        let later = &self.letters[first..];
        &later[..later.partition_point(|letter| letter.plain.start < plain.end || letter.plain.end <= plain.end)]
    }

    /// From the first letter of some of the plain text to its last.
    pub fn source_of(&self, plain: Range<usize>) -> Range<usize> {
        let mut shown = self.letters_of(plain).iter().filter(|letter| !letter.plain.is_empty());
        let first = shown.next().map_or(0..0, |first| first.source.clone());
        first.start..shown.next_back().map_or(first.end, |last| last.source.end)
    }
}

impl<'a> CueOutput<'a> {
    /// Each of `reveals` becomes an `<at>` tag.
    pub fn new(reveals: &'a [TimeMark]) -> Self {
        Self {
            reveals,
            ..Self::default()
        }
    }

    /// Call it before each thing that is read, with the byte that it starts at.
    pub fn reach(&mut self, at: usize) {
        while let [mark, later @ ..] = self.reveals
            && mark.at <= at
        {
            self.pending_tags.push_str(&format!("<at={:.3}/>", mark.time));
            self.reveals = later;
        }
    }

    pub fn is_at_word_start(&self) -> bool {
        !self.gap.is_empty() || !self.converted.plain.ends_with(char::is_alphanumeric)
    }

    pub fn note_tag(&mut self, source: Range<usize>) {
        let plain_at = self.converted.plain.len();
        self.converted.tags.push(CueTag { source, plain_at });
    }

    pub fn add_blank_line(&mut self, source: Range<usize>) {
        self.blank_lines += 1;
        self.note_letter(source, 0);
    }

    pub fn add_letter(&mut self, letter: char, source: Range<usize>) {
        match letter {
            '\n' | '\r' => self.gap = "\n".to_owned(),
            ' ' | '\t' if self.gap == "\n" => {}
            ' ' | '\t' => self.gap.push(letter),
            _ => return self.add_visible_letter(letter, source),
        }
        self.note_letter(source, 0);
    }

    fn add_visible_letter(&mut self, letter: char, source: Range<usize>) {
        if !self.converted.plain.is_empty() {
            self.write_gap();
        }
        self.blank_lines = 0;
        self.gap.clear();
        self.note_letter(source, letter.len_utf8());
        self.gap_start = self.converted.letters.len();
        let ConvertedCue { markup, plain, .. } = &mut self.converted;
        markup.push_str(&self.pending_tags);
        self.pending_tags.clear();
        plain.push(letter);
        // As entities, braces are never taken for an argument.
        match letter {
            '<' | '>' | '&' | '{' | '}' => markup.push_str(&format!("&#{};", u32::from(letter))),
            _ => markup.push(letter),
        }
    }

    /// The first of its letters stands for all that it shows.
    fn write_gap(&mut self) {
        let converted = &mut self.converted;
        let gap = BLANK_LINE.repeat(self.blank_lines) + &self.gap;
        let mut start = converted.plain.len();
        converted.plain.push_str(&gap);
        converted.markup.push_str(&gap);
        for letter in &mut converted.letters[self.gap_start..] {
            letter.plain = start..converted.plain.len();
            start = converted.plain.len();
        }
    }

    fn note_letter(&mut self, source: Range<usize>, bytes: usize) {
        let start = self.converted.plain.len();
        self.converted.letters.push(CueLetter {
            source,
            plain: start..start + bytes,
            style: self.styles.last().copied().unwrap_or_default(),
        });
    }

    /// Opens tags of Kinetype's markup.
    pub fn open(&mut self, tags: &[String]) {
        for tag in tags {
            let outer = self.styles.last().copied().unwrap_or_default();
            self.styles.push(LetterStyle {
                depth: outer.depth + 1,
                hash: cityhasher::hash_with_seed(tag, outer.hash),
            });
            self.pending_tags.push_str(tag);
        }
    }

    pub fn close(&mut self, count: usize) {
        self.styles.truncate(self.styles.len() - count);
        let target = if self.pending_tags.is_empty() {
            &mut self.converted.markup
        } else {
            &mut self.pending_tags
        };
        target.push_str(&"</>".repeat(count));
    }

    pub fn finish(mut self, closing: String) -> ConvertedCue {
        self.reach(usize::MAX);
        self.close(self.styles.len());
        self.converted.markup.push_str(&self.pending_tags);
        ConvertedCue {
            closing,
            ..self.converted
        }
    }
}
