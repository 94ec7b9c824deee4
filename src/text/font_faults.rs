//! What the fonts could not do for a text, and the warnings that say so.

use std::collections::{BTreeMap, BTreeSet};

use crate::runtime::{Problem, ProblemKind};

/// How many letters a warning names.
const NAMED_LETTERS: usize = 12;

type LettersByFamily = BTreeMap<String, BTreeSet<char>>;

#[derive(Default)]
pub(super) struct FontFaults {
    /// The letters that no font has.
    pub missing: BTreeSet<char>,
    /// Those that a font which was asked for lists, but has no drawing of.
    undrawn: LettersByFamily,
    /// Those that are drawn without the colours that their font gives them.
    uncolored: LettersByFamily,
}

impl FontFaults {
    pub fn add_undrawn(&mut self, family: &str, glyph_text: &str) {
        add(&mut self.undrawn, family, glyph_text);
    }

    pub fn add_uncolored(&mut self, family: &str, glyph_text: &str) {
        add(&mut self.uncolored, family, glyph_text);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.missing.extend(&other.missing);
        for (own, others) in [
            (&mut self.undrawn, &other.undrawn),
            (&mut self.uncolored, &other.uncolored),
        ] {
            for (family, letters) in others {
                own.entry(family.clone()).or_default().extend(letters);
            }
        }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (family, letters) in &self.undrawn {
            let message = format!(
                "the font \"{family}\" has no drawing of {} that can be read, so it is passed over there; \
                 use a version of it with outlines, COLR colours or PNG pictures",
                listed(letters)
            );
            warnings.push(Problem::warning(ProblemKind::MissingFont, message));
        }
        for (family, letters) in &self.uncolored {
            let message = format!(
                "the colours that the font \"{family}\" has for {} are SVG or cannot be read, so plain outlines are \
                 drawn; use a version of it with COLR colours or PNG pictures",
                listed(letters)
            );
            warnings.push(Problem::warning(ProblemKind::Approximated, message));
        }
        if !self.missing.is_empty() {
            let message = format!(
                "no font has {}; add a font that does to \"fonts\"",
                listed(&self.missing)
            );
            warnings.push(Problem::warning(ProblemKind::MissingFont, message));
        }
        warnings
    }
}

fn add(letters: &mut LettersByFamily, family: &str, glyph_text: &str) {
    letters
        .entry(family.to_owned())
        .or_default()
        .extend(glyph_text.chars().next());
}

fn listed(letters: &BTreeSet<char>) -> String {
    let describe = |&letter: &char| format!("\"{letter}\" (U+{:04X})", u32::from(letter));
    let named: Vec<String> = letters.iter().take(NAMED_LETTERS).map(describe).collect();
    let mut list = named.join(", ");
    if letters.len() > NAMED_LETTERS {
        list += &format!(" or {} more letters", letters.len() - NAMED_LETTERS);
    }
    list
}
