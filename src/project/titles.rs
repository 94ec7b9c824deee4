//! Names from files, as a designer reads them.

use super::presets;

/// A name such as `letter_spacing` as a label: "Letter spacing".
pub(crate) fn title_case(name: &str) -> String {
    match name {
        "cjk" | "hsv" => return name.to_uppercase(),
        "op" => return "Operation".to_owned(),
        "rect" => return "Rectangle".to_owned(),
        _ => {}
    }
    let words: Vec<&str> = name.split('_').map(word_on_screen).collect();
    let spaced = words.join(" ");
    let mut letters = spaced.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// Files use the words of CSS and of fonts. Labels use a designer's, in British English.
fn word_on_screen(word: &str) -> &str {
    match word {
        "color" => "colour",
        "center" => "centre",
        "glyph" => "letter",
        other => other,
    }
}

/// What every panel calls an effect: "Fade in" for a preset or a copy of one, and any other as its maker named it.
pub(crate) fn effect_label(name: &str) -> String {
    match presets::find(name) {
        Some(preset) => title_case(preset.name),
        None => name.to_owned(),
    }
}
