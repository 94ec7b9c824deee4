//! Keeps the guide's galleries whole. Each names a picture for every preset, look or template, and the manual's link test
//! fails until `tools/manual/make.py` has made it. `KINETYPE_WRITE_DOCS=1 cargo test` rewrites the pages.

use super::reference::assert_page_ends_with;
use crate::project::{EffectKind, looks, presets, templates, title_case};

const COLUMNS: usize = 3;

/// A picture in `docs/images`, with words under it.
fn card(folder: &str, name: &str, description: &str, caption: &str) -> String {
    format!("![{description}](../images/{folder}/{name}.webp)<br>{caption}")
}

fn grid(cards: &[String]) -> String {
    let mut text = format!("\n|{}\n|{}\n", " |".repeat(COLUMNS), " :-: |".repeat(COLUMNS));
    for row in cards.chunks(COLUMNS) {
        text += &format!("| {} |\n", row.join(" | "));
    }
    text
}

fn kind_heading(kind: EffectKind) -> &'static str {
    match kind {
        EffectKind::In => "In\n\nThese play as the text arrives.",
        EffectKind::Loop => "Loop\n\nThese play for as long as the text is there.",
        EffectKind::Once => "Once\n\nThese stress some words when they have arrived, and then die away.",
        EffectKind::Out => "Out\n\nThese play as the text leaves.",
        EffectKind::Spoken => "Spoken\n\nThese mark the word of a [caption](captions.md) that is being said.",
    }
}

#[test]
fn the_guide_shows_every_preset() {
    let mut text = String::new();
    for of_one_kind in presets::ALL.chunk_by(|first, second| first.kind == second.kind) {
        let mut cards = Vec::new();
        for preset in of_one_kind {
            let caption = format!("**{}** `{}`", title_case(preset.name), preset.name);
            cards.push(card("presets", preset.name, &preset.blueprint().description, &caption));
        }
        text += &format!("\n## {}\n{}", kind_heading(of_one_kind[0].kind), grid(&cards));
    }
    assert_page_ends_with("guide/presets.md", &text);
}

#[test]
fn the_guide_shows_every_look() {
    let mut cards = Vec::new();
    for name in looks::all().keys() {
        let caption = format!("**{}** `{name}`", title_case(name));
        cards.push(card("looks", name, looks::description(name), &caption));
    }
    assert_page_ends_with("guide/looks.md", &grid(&cards));
}

#[test]
fn the_guide_shows_every_template() {
    let mut text = String::new();
    for of_one_use in templates::ALL.chunk_by(|first, second| first.used_for == second.used_for) {
        let mut cards = Vec::new();
        for template in of_one_use {
            let caption = format!("**{}** `{}`", template.title, template.name);
            cards.push(card("templates", template.name, template.about, &caption));
        }
        text += &format!("\n## {}\n{}", of_one_use[0].used_for.title(), grid(&cards));
    }
    assert_page_ends_with("guide/templates.md", &text);
}
