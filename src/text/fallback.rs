//! Finds a face for a glyph: the style's, then the project's, the bundled one, a pack's and the system's.

use std::sync::Arc;

use cosmic_text::{Fallback, PlatformFallback};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointSetData;
use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint, Emoji, EmojiModifier, EmojiPresentation};
use unicode_script::Script;

use super::bundled;
use super::faces::{self, Face, FaceStyle};
use super::font_files::ProjectFonts;
use super::remote_fonts::RemoteFonts;
use crate::files::{FallbackOrder, on_demand};

const EMOJI_FAMILIES: [&str; 3] = ["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"];

pub(super) struct FaceSearch<'a> {
    /// The style's own face.
    pub first: &'a Arc<Face>,
    pub fonts: &'a ProjectFonts,
    pub style: FaceStyle,
    pub script: Script,
    pub han_locale: &'a str,
}

pub(super) struct FoundFace {
    pub face: Arc<Face>,
    /// A letter of the glyph that no face has along with the others.
    pub missing: Option<char>,
    /// A face of the style or the project that lists the letters, but cannot draw them.
    pub passed_over: Option<Arc<Face>>,
}

/// The letters of a glyph as written, then composed and decomposed. Shaping uses whichever form its font has.
struct Spellings(Vec<Vec<char>>);

impl Spellings {
    fn of(letters: &[char]) -> Self {
        let written = || letters.iter().copied();
        let composed = ComposingNormalizerBorrowed::new_nfc().normalize_iter(written());
        let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(written());
        let mut spellings = vec![letters.to_vec(), composed.collect(), decomposed.collect()];
        spellings.dedup();
        Self(spellings)
    }

    fn any(&self, test: impl Fn(&[char]) -> bool) -> bool {
        self.0.iter().any(|letters| test(letters))
    }
}

impl FaceSearch<'_> {
    pub fn for_glyph(&self, text: &str) -> FoundFace {
        let mut letters: Vec<char> = text.chars().filter(|&letter| !is_invisible(letter)).collect();
        letters.dedup();
        let spellings = Spellings::of(&letters);
        let Some(any) = self.find(&spellings, |_| true) else {
            return FoundFace {
                passed_over: self.passed_over(&spellings, None),
                ..self.for_base_letter(&letters)
            };
        };
        let wants_color = wants_color(text);
        let suits = |face: &Face| {
            if wants_color {
                face.has_color()
            } else {
                std::ptr::eq(face, &**self.first) || !face.has_color()
            }
        };
        let face = if suits(&any) {
            any
        } else {
            self.find(&spellings, suits).unwrap_or(any)
        };
        FoundFace {
            passed_over: self.passed_over(&spellings, Some(&face)),
            face,
            missing: None,
        }
    }

    /// Only the faces that come before the `chosen` one count.
    fn passed_over(&self, spellings: &Spellings, chosen: Option<&Arc<Face>>) -> Option<Arc<Face>> {
        let is_before_chosen = |face: &&Arc<Face>| chosen.is_none_or(|chosen| !Arc::ptr_eq(face, chosen));
        let mut asked_for = [self.first]
            .into_iter()
            .chain(&self.fonts.faces)
            .take_while(is_before_chosen);
        let fails = |face: &&Arc<Face>| {
            spellings.any(|letters| face.lists(letters)) && !spellings.any(|letters| face.draws(letters))
        };
        asked_for.find(fails).cloned()
    }

    /// For a glyph that no face has whole: the face of its first letter, which lacks a mark, or else the style's.
    fn for_base_letter(&self, letters: &[char]) -> FoundFace {
        let base = if letters.len() > 1 {
            self.find(&Spellings::of(&letters[..1]), |_| true)
        } else {
            None
        };
        let is_missing = |letter: &char| base.as_ref().is_none_or(|face| !face.lists(&[*letter]));
        FoundFace {
            missing: letters.iter().copied().find(is_missing),
            face: base.unwrap_or_else(|| self.first.clone()),
            passed_over: None,
        }
    }

    /// The best face that can draw the glyph and that `accept` takes. The system is scanned only as a last resort.
    fn find(&self, spellings: &Spellings, accept: impl Fn(&Face) -> bool) -> Option<Arc<Face>> {
        let fits = |face: &&Arc<Face>| accept(face) && spellings.any(|letters| face.draws(letters));
        if fits(&self.first) {
            return Some(self.first.clone());
        }
        let in_family =
            |faces: &[Arc<Face>], family: &str| faces::nearest(faces::named(faces, family).filter(fits), self.style);
        let in_any_family = |faces: &[Arc<Face>]| in_family(faces, faces.iter().find(fits)?.family());
        let order = self.fallback_order();
        let in_system = || {
            let system = self.fonts.system()?;
            let is_nowhere = || !spellings.any(|letters| letters.iter().all(|letter| system.may_have(*letter)));
            if system.knows_its_letters() && is_nowhere() {
                return None;
            }
            let usual = self
                .usual_families()
                .find_map(|family| faces::nearest(system.family(family).iter().filter(fits), self.style));
            if usual.is_some() || is_nowhere() {
                return usual;
            }
            in_any_family(&system.faces)
        };
        let in_best_family = |faces: &[Arc<Face>], remote: &RemoteFonts, best: &[String]| {
            remote.ask_for_letters(&spellings.0);
            let found = best.iter().find_map(|family| in_family(faces, family));
            found.or_else(|| in_any_family(faces))
        };
        let packed = &self.fonts.packed;
        // While a page waits for one font, it cannot tell whether it will need the next.
        let unless_waiting = || on_demand::is_waiting().then(|| self.first.clone());
        unless_waiting()
            .or_else(|| in_best_family(&self.fonts.faces, &self.fonts.remote, &order.own))
            .or_else(unless_waiting)
            .or_else(|| in_any_family(&[bundled::nearest(self.style)]))
            .or_else(unless_waiting)
            .or_else(|| in_best_family(&packed.faces, &packed.remote, &order.installed))
            .or_else(in_system)
    }

    /// A collection of CJK fonts holds one face for each language. A pack keeps the order of the system that made it.
    fn fallback_order(&self) -> FallbackOrder {
        let key = format!("{} {}", self.script.short_name(), self.han_locale);
        let key = key.trim_end();
        if let Some(packed) = self.fonts.packed.choices.fallback.get(key) {
            return packed.clone();
        }
        let of_this_system = || FallbackOrder {
            own: self
                .preferred_families()
                .iter()
                .map(|family| (*family).to_owned())
                .collect(),
            installed: self.usual_families().map(str::to_owned).collect(),
        };
        let mut system_use = self.fonts.system_use();
        system_use
            .choices
            .fallback
            .entry(key.to_owned())
            .or_insert_with(of_this_system)
            .clone()
    }

    fn preferred_families(&self) -> &'static [&'static str] {
        PlatformFallback.script_fallback(self.script, self.han_locale)
    }

    fn usual_families(&self) -> impl Iterator<Item = &'static str> {
        let han = PlatformFallback.script_fallback(Script::Han, self.han_locale);
        let lists = [
            self.preferred_families(),
            PlatformFallback.common_fallback(),
            &EMOJI_FAMILIES,
            han,
        ];
        lists.into_iter().flatten().copied()
    }
}

fn has<P: BinaryProperty>(letter: char) -> bool {
    CodePointSetData::new::<P>().contains(letter)
}

/// Shaping hides these, or makes them up from the space, whatever the font.
fn is_invisible(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || letter == '\u{fffc}' || has::<DefaultIgnorableCodePoint>(letter)
}

/// Whether a glyph is shown as an emoji, by UTS #51.
fn wants_color(text: &str) -> bool {
    let asks = |letter: char| letter == '\u{fe0f}' || has::<EmojiPresentation>(letter) || has::<EmojiModifier>(letter);
    text.starts_with(has::<Emoji>) && !text.contains('\u{fe0e}') && text.contains(asks)
}

/// A bundled or system font with an outline for `letter`: the file's bytes and the face's index in it. The same face
/// always gives the same slice. For a user interface, which cannot draw colour fonts.
#[cfg(any(feature = "editor", test))]
pub(crate) fn fallback_font_for(letter: char) -> Option<(&'static [u8], u32)> {
    let search = FaceSearch {
        first: bundled::all().next()?,
        fonts: &ProjectFonts::default(),
        style: FaceStyle {
            weight: 400,
            italic: false,
        },
        script: letter.into(),
        han_locale: "",
    };
    let found = search.find(&Spellings::of(&[letter]), |face| !face.has_color())?;
    // It is found again in the lists, since only they live for ever.
    let is_found = |face: &&Arc<Face>| Arc::ptr_eq(face, &found);
    let face = bundled::all()
        .find(is_found)
        .or_else(|| super::system::SYSTEM.faces.iter().find(is_found))?;
    Some((face.bytes()?, face.info.index))
}
