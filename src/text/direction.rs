//! The direction of a paragraph and of each of its glyphs, by UAX #9.

use std::ops::Range;

use icu_locale::{LanguageIdentifier, LocaleDirectionality};
use unicode_bidi::format_chars::{FSI, LRI, PDI, RLI};
use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class, get_base_direction};

use super::case::CasedText;
use crate::bake::TypesetRequest;
use crate::project::TextDirection;

/// Has no bearing on direction.
const WORD_JOINER: char = '\u{2060}';

pub(super) struct DirectionRules<'a> {
    direction: TextDirection,
    has_right_to_left_locale: bool,
    arguments: &'a [Range<usize>],
}

pub(super) struct ParagraphLevels {
    pub right_to_left: bool,
    /// One for each glyph.
    pub levels: Vec<u8>,
}

/// A paragraph's text with each argument between isolating marks. The marks are never shaped.
#[derive(Default)]
struct IsolatedText {
    text: String,
    /// The byte at which each glyph starts.
    starts: Vec<usize>,
    /// How many isolates the argument under way has opened itself.
    depth: usize,
}

impl<'a> DirectionRules<'a> {
    pub fn new(request: &TypesetRequest<'a>) -> Self {
        Self {
            direction: request.styles[0].direction,
            has_right_to_left_locale: request.locale.is_some_and(is_right_to_left_locale),
            arguments: request.arguments,
        }
    }

    /// None where all runs from left to right.
    pub fn levels(&self, text: &CasedText, glyphs: Range<usize>) -> Option<ParagraphLevels> {
        let plain = text.of(glyphs.clone());
        if self.direction != TextDirection::Rtl && plain.is_ascii() {
            return None;
        }
        let has_right_to_left_letter =
            plain.contains(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL));
        // Elsewhere isolates would change no order, and would only part the runs that are kerned.
        let is_mixed = self.direction == TextDirection::Rtl || plain.contains(disturbs_order);
        let isolated = IsolatedText::new(text, glyphs, if is_mixed { self.arguments } else { &[] });
        let right_to_left = match self.direction {
            TextDirection::Rtl => true,
            TextDirection::Ltr => false,
            TextDirection::Auto if self.has_right_to_left_locale && has_right_to_left_letter => true,
            TextDirection::Auto => match get_base_direction(isolated.text.as_str()) {
                // With no letter of its own, a line goes by its arguments.
                Direction::Mixed => get_base_direction(plain) == Direction::Rtl,
                own => own == Direction::Rtl,
            },
        };
        let base = if right_to_left { Level::rtl() } else { Level::ltr() };
        let bidi = ParagraphBidiInfo::new(&isolated.text, Some(base));
        let level_at = |byte: &usize| bidi.levels.get(*byte).unwrap_or(&base).number();
        Some(ParagraphLevels {
            right_to_left,
            levels: isolated.starts.iter().map(level_at).collect(),
        })
    }
}

impl IsolatedText {
    fn new(text: &CasedText, glyphs: Range<usize>, arguments: &[Range<usize>]) -> Self {
        let later = &arguments[arguments.partition_point(|argument| argument.end <= glyphs.start)..];
        let mut isolated = Self::default();
        let mut next = glyphs.start;
        for argument in later.iter().take_while(|argument| argument.start < glyphs.end) {
            let inside = argument.start.max(glyphs.start)..argument.end.min(glyphs.end);
            isolated.add_own_text(text, next..inside.start);
            next = inside.end;
            isolated.add_argument(text, inside);
        }
        isolated.add_own_text(text, next..glyphs.end);
        isolated
    }

    fn add_own_text(&mut self, text: &CasedText, glyphs: Range<usize>) {
        for glyph in glyphs {
            self.starts.push(self.text.len());
            self.text.push_str(text.of(glyph..glyph + 1));
        }
    }

    fn add_argument(&mut self, text: &CasedText, glyphs: Range<usize>) {
        self.text.push(FSI);
        for glyph in glyphs {
            self.starts.push(self.text.len());
            for letter in text.of(glyph..glyph + 1).chars() {
                self.add_argument_letter(letter);
            }
        }
        self.text.extend(std::iter::repeat_n(PDI, self.depth + 1));
        self.depth = 0;
    }

    /// A value's own marks cannot close the isolate around it.
    fn add_argument_letter(&mut self, letter: char) {
        if letter == PDI && self.depth == 0 {
            self.text.push(WORD_JOINER);
            return;
        }
        match letter {
            FSI | LRI | RLI => self.depth += 1,
            PDI => self.depth -= 1,
            _ => {}
        }
        self.text.push(letter);
    }
}

/// Whether a letter can make some of a left-to-right line run the other way.
fn disturbs_order(letter: char) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    matches!(bidi_class(letter), R | AL | AN | RLE | RLI | RLO)
}

/// Games make up codes, such as `ar-pirate_speak`, so the longest start that is a real one counts.
pub(super) fn is_right_to_left_locale(code: &str) -> bool {
    let language: Option<LanguageIdentifier> =
        crate::content::locale::widening(code).find_map(|code| code.parse().ok());
    // The scripts of the rarest languages would be a twentieth of a page's download.
    let directions = if crate::files::IN_BROWSER {
        LocaleDirectionality::new_common()
    } else {
        LocaleDirectionality::new_extended()
    };
    language.is_some_and(|language| directions.is_right_to_left(&language))
}
