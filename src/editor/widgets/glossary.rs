//! What the editor's own words mean. A label that is one of them explains itself under the pointer.

use egui::{Rect, Sense, Ui};

pub(crate) const BAKE: &str = "Baking works out once how every letter moves, so that playing it costs almost nothing. \
                               The editor bakes again after each change.";

/// A word with its plural, and what it means.
const MEANINGS: [([&str; 2], &str); 9] = [
    (
        ["Blueprint", "Blueprints"],
        "A blueprint is the recipe for an effect: its keys, the graph that spreads them over the letters, and its \
         sliders. Each preset is one.",
    ),
    (
        ["Layer", "Layers"],
        "A layer is one animation as it plays on the letters. An effect may stack several.",
    ),
    (
        ["Animation", "Animations"],
        "An animation holds the keys for one letter. A layer plays it on all of them.",
    ),
    (
        ["Variable", "Variables"],
        "A variable is a value that can be set wherever its effect is used, as a slider is.",
    ),
    (
        ["Entry", "Entries"],
        "An entry is an effect with values that you have chosen, kept under a name of its own.",
    ),
    (
        ["Style", "Styles"],
        "A style is a font, a size, colours and more under one name, which any words can take.",
    ),
    (
        ["Argument", "Arguments"],
        "An argument is a gap in the text that a game fills in, such as a player's name.",
    ),
    (
        ["Anchor", "Anchors"],
        "An anchor puts an effect on certain words in each language.",
    ),
    (
        ["Reveal", "Reveals"],
        "A reveal makes the text appear bit by bit, as in a dialogue box.",
    ),
];

pub(crate) fn meaning(label: &str) -> Option<&'static str> {
    let (_, meaning) = MEANINGS.iter().find(|(words, _)| words.contains(&label))?;
    Some(meaning)
}

/// Gives a label that was painted in `rect` its meaning as a tooltip, if it has one.
pub(crate) fn explain(ui: &Ui, rect: Rect, label: &str) {
    if let Some(meaning) = meaning(label) {
        let response = ui.interact(rect, ui.id().with(("meaning", label)), Sense::hover());
        super::labels::named(response, &format!("About {}", label.to_lowercase())).on_hover_text(meaning);
    }
}

#[cfg(test)]
mod tests {
    use super::MEANINGS;

    #[test]
    fn the_manuals_glossary_has_each_word() {
        let glossary = include_str!("../../../docs/reference/glossary.md");
        for ([word, _], _) in MEANINGS {
            assert!(glossary.contains(&format!("\n| {} |", word.to_lowercase())), "{word}");
        }
    }
}
