//! What a list of fonts can show in a family's own face.

use cosmic_text::skrifa::{FontRef, MetadataProvider};
use unicode_script::{Script, UnicodeScript};

use super::faces::Face;

const SAMPLE_LETTERS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FamilySample {
    /// The face can spell its own name.
    Name,
    /// It cannot, and these are some of the letters or signs that it does have.
    Letters(String),
}

impl FamilySample {
    pub(super) fn of(face: &Face, name: &str) -> Self {
        let Some(font) = face.font() else {
            return Self::Letters(String::new());
        };
        let mut letters = name.chars().filter(|letter| !letter.is_whitespace());
        if letters.all(|letter| face.draws(&[letter])) && !draws_signs_for_letters(&font) {
            return Self::Name;
        }
        let codes = font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code));
        let mut listed: Vec<char> = codes.filter(|sign| *sign > '@').collect();
        if let Some(script) = main_script(&listed) {
            listed.retain(|letter| letter.script() == script && letter.is_alphabetic() && !is_mark(*letter));
        } else {
            // The first signs of an emoji or symbol font are its dullest.
            listed.drain(..listed.len() / 2);
        }
        let drawn = listed.into_iter().filter(|letter| face.draws(&[*letter]));
        Self::Letters(drawn.take(SAMPLE_LETTERS).collect())
    }
}

/// Whether it is a font of dingbats or Greek that answers to the Latin keys.
fn draws_signs_for_letters(font: &FontRef<'_>) -> bool {
    let charmap = font.charmap();
    let name = charmap.map('a').and_then(|glyph| font.glyph_names().get(glyph));
    let is_named_otherwise = name.is_some_and(|name| {
        let dingbat_number = name.as_str().strip_prefix('a').map(str::parse::<u8>);
        name.as_str() == "alpha" || matches!(dingbat_number, Some(Ok(_)))
    });
    charmap.is_symbol() || is_named_otherwise
}

/// The script of the middle one of the letters that have a script of their own.
fn main_script(listed: &[char]) -> Option<Script> {
    let scripts = listed
        .iter()
        .filter(|letter| letter.is_alphabetic())
        .map(UnicodeScript::script);
    let is_own = |script: &Script| !matches!(script, Script::Common | Script::Inherited | Script::Latin);
    let scripts: Vec<Script> = scripts.filter(is_own).collect();
    scripts.get(scripts.len() / 2).copied()
}

/// Whether it joins the letter before it, and so cannot stand in a row of samples.
fn is_mark(letter: char) -> bool {
    use unicode_segmentation::UnicodeSegmentation;
    format!("a{letter}").graphemes(true).count() == 1
}
