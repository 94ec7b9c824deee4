//! The Presets panel: cards of effects and looks, which the pointer previews and one click applies.

mod card;
mod grid;
mod panel;
mod shelves;
mod tile;
mod toolbar;

pub(super) use panel::GalleryPanel;
