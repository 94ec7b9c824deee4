//! Chooses the letters that show in place of a scrambled one.

use icu_properties::props::{EnumeratedProperty, GeneralCategory, JoiningType};
use unicode_script::{Script, UnicodeScript};

use super::font::Font;
use super::lettering::Lettering;
use super::scripts::is_cursive;
use super::shaped::ClusterKind;
use super::specimen::{Setting, Specimen};
use crate::runtime::is_right_to_left;

/// How many each letter gets: those that are nearest to its own width.
const STAND_INS: usize = 8;
/// One that is this many times wider or narrower is left out, unless that would leave too few.
const MOST_UNLIKE: f32 = 1.5;
const FEWEST_STAND_INS: usize = 4;
/// Of a script that has no list here, this many letters are tried.
const MOST_CANDIDATES: usize = 48;
/// A stand-in is narrowed until it is no more than this many times as wide as its letter, but not without end.
const WIDEST: f32 = 1.1;
const TIGHTEST_SQUEEZE: f32 = 0.6;

/// Letters of full height that Chinese and Japanese fonts all have.
const HAN: &str = "永金雨青音高道空海星理光";
const HIRAGANA: &str = "あぬねはまやゆらわをむき";
const KATAKANA: &str = "アカサタナホマヤラワヲネ";
const HANGUL: &str = "한글별꿈숲물빛길달봄강산";
/// Those that join on both sides, and so have every form.
const ARABIC: &str = "بتثجحخسشصضطظعغفقكلمنهي";
/// Those that never join the next letter, and are narrower than the others' final forms.
const ARABIC_ENDINGS: &str = "اأإدذرزو";

pub(super) struct StandIn {
    pub specimen: Specimen,
    /// A factor of its width.
    pub squeeze: f32,
}

/// `own` is the letter that a glyph shows. Spaces, punctuation, symbols and images have none.
pub(super) fn stand_ins(own: char, lettering: Lettering<'_>, glyph: usize, fonts: &mut [Font]) -> Vec<StandIn> {
    let Lettering { request, shaped, .. } = lettering;
    let cluster = &shaped.clusters[glyph];
    let advance = cluster.advance - cluster.margins[0] - cluster.margins[1];
    let font = &mut fonts[cluster.font as usize];
    if cluster.kind != ClusterKind::Letter || advance <= 0.0 || font.has_color {
        return Vec::new();
    }
    let is_joining = is_cursive(own.script()) && own.is_alphabetic();
    let next = shaped
        .clusters
        .get(glyph + 1)
        .filter(|next| next.kind == ClusterKind::Letter);
    let may_join_next = next.is_some() && JoiningType::for_char(own) == JoiningType::DualJoining;
    let style = request.style_of(glyph);
    let setting = Setting {
        script: cluster.script,
        right_to_left: is_right_to_left(cluster.level),
        before: shaped.text.of(glyph.saturating_sub(1)..glyph),
        after: if may_join_next {
            shaped.text.of(glyph + 1..glyph + 2)
        } else {
            ""
        },
        features: &style.features.0,
        size: style.size,
    };
    let mut others = candidates(own);
    if own.script() == Script::Arabic && is_joining && !may_join_next {
        others.extend(ARABIC_ENDINGS.chars());
    }
    let others = others.into_iter().filter(|letter| *letter != own);
    let mut specimens: Vec<Specimen> = others
        .filter_map(|letter| Specimen::new(letter, font, setting))
        .collect();
    specimens.retain(|specimen| specimen.advance > 0.0);
    let unlikeness = |specimen: &Specimen| (specimen.advance / advance).ln().abs();
    specimens.sort_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
    let alike = specimens.partition_point(|specimen| unlikeness(specimen) <= MOST_UNLIKE.ln());
    specimens.truncate(alike.clamp(FEWEST_STAND_INS, STAND_INS));
    let fitted = |specimen: Specimen| {
        let exact = advance / specimen.advance;
        // A cursive letter must reach both its neighbours.
        let squeeze = if is_joining {
            exact
        } else {
            (exact * WIDEST).clamp(TIGHTEST_SQUEEZE, 1.0)
        };
        StandIn {
            specimen: specimen.centred_in(advance / squeeze),
            squeeze,
        }
    };
    specimens.into_iter().map(fitted).collect()
}

/// Letters of the same script and case, or digits of the same set.
fn candidates(letter: char) -> Vec<char> {
    use GeneralCategory::{DecimalNumber, LowercaseLetter, OtherLetter, TitlecaseLetter, UppercaseLetter};
    let category = GeneralCategory::for_char(letter);
    match (letter.script(), category) {
        (_, DecimalNumber) => neighbours(letter),
        (Script::Common | Script::Inherited | Script::Unknown, _) => Vec::new(),
        (Script::Latin, UppercaseLetter | TitlecaseLetter) => ('A'..='Z').collect(),
        (Script::Latin, LowercaseLetter) => ('a'..='z').collect(),
        (Script::Greek, UppercaseLetter | TitlecaseLetter) => ('Α'..='Ρ').chain('Σ'..='Ω').collect(),
        (Script::Greek, LowercaseLetter) => ('α'..='ω').collect(),
        (Script::Cyrillic, UppercaseLetter) => ('А'..='Я').collect(),
        (Script::Cyrillic, LowercaseLetter) => ('а'..='я').collect(),
        (Script::Han, _) if letter.is_alphabetic() => HAN.chars().collect(),
        (Script::Hiragana, OtherLetter) => HIRAGANA.chars().collect(),
        (Script::Katakana, OtherLetter) => KATAKANA.chars().collect(),
        (Script::Hangul, OtherLetter) => HANGUL.chars().collect(),
        (Script::Arabic, OtherLetter) => ARABIC.chars().collect(),
        (_, UppercaseLetter | LowercaseLetter | OtherLetter) => neighbours(letter),
        _ => Vec::new(),
    }
}

/// Those of the same script and category among the 128 code points around it.
fn neighbours(letter: char) -> Vec<char> {
    let first = u32::from(letter) & !0x7f;
    let kind = |letter: char| (letter.script(), GeneralCategory::for_char(letter));
    let block = (first..first + 0x80).filter_map(char::from_u32);
    block
        .filter(|other| kind(*other) == kind(letter))
        .take(MOST_CANDIDATES)
        .collect()
}
