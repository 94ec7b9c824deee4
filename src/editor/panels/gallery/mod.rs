//! The Presets panel: thumbnails of effects and looks that one click applies.

mod look_tiles;
mod panel;
mod preset_tiles;
mod tile;

pub(super) use panel::GalleryPanel;
