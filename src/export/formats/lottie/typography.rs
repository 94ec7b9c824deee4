//! What Lottie cannot carry of changing weights and of text on a path.

use crate::runtime::{Alternates, Artwork, Column, Drawable, Layout};

const STEPPED_WEIGHT: &str = "Lottie cannot blend a letter's weights, so its weight changes in steps";
const BENT_PLATE: &str = "Lottie cannot bend a plate along a path, so that plate is left out";

/// One text of a scene.
struct Text<'a> {
    layout: &'a Layout,
    paints: &'a Column<u32>,
    alternates: Option<&'a Alternates>,
}

pub(super) fn lost_typography(scene: Drawable<'_>) -> Vec<&'static str> {
    let main = Text {
        layout: scene.layout,
        paints: &scene.artwork.glyph_paints,
        alternates: scene.artwork.alternates.as_deref(),
    };
    let items = scene.items.iter().flat_map(|items| &items.all);
    let others = items.filter_map(|item| item.glyphs.as_ref()).map(|own| Text {
        layout: &own.layout,
        paints: &own.looks.paints,
        alternates: own.looks.alternates.as_deref(),
    });
    let mut warnings = Vec::new();
    for text in others.chain([main]) {
        if text.changes_weight() {
            warnings.push(STEPPED_WEIGHT);
        }
        if text.has_bent_plate(scene.artwork) {
            warnings.push(BENT_PLATE);
        }
    }
    warnings
}

impl Text<'_> {
    fn changes_weight(&self) -> bool {
        let mut letters = self.alternates.iter().flat_map(|alternates| &alternates.letters);
        letters.any(|letter| !letter.masters.is_empty())
    }

    fn has_bent_plate(&self, artwork: &Artwork) -> bool {
        let mut paints = self
            .paints
            .values()
            .iter()
            .filter_map(|paint| artwork.paints.get(*paint as usize));
        self.layout.path.is_some() && paints.any(|paint| !paint.plates.is_empty())
    }
}
