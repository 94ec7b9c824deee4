//! Fonts, shaping and layout.
//!
//! This uses the parts of cosmic-text (fontdb, HarfRust, skrifa and its fallback lists) and not its `Buffer`, which
//! takes quadratic time over many spans, shapes word by word, breaks Thai in mid-word and prefers text fonts for emoji.

mod alternates;
mod arc;
mod artwork;
mod bend;
mod breaks;
mod browser_pictures;
mod bundled;
mod case;
mod color_glyph;
mod colr;
mod counts;
mod direction;
mod drawing;
mod face_names;
mod faces;
mod fallback;
#[cfg(feature = "editor")]
mod family_sample;
mod figure_item;
mod figures;
mod font;
mod font_faults;
mod font_files;
mod font_options;
mod image_cache;
mod images;
mod ink;
mod kept_paragraphs;
mod lettering;
mod library;
mod lines;
mod outline;
mod packed_fonts;
mod paints;
mod paragraph_key;
mod path_nodes;
mod pictures;
mod placing;
mod profile;
mod remote_fonts;
mod ruby;
mod scripts;
mod shape;
mod shaped;
mod shaper;
mod shapes;
mod specimen;
mod stand_ins;
mod store;
mod svg;
mod svg_layers;
mod svg_outlines;
mod system;
#[cfg(test)]
pub(crate) mod tests;
mod weighted;
mod weights;

#[cfg(feature = "editor")]
pub(crate) use bundled::{BUNDLED_FILES, BUNDLED_PATHS};
#[cfg(any(feature = "editor", test))]
pub(crate) use fallback::fallback_font_for;
#[cfg(feature = "editor")]
pub(crate) use family_sample::FamilySample;
#[cfg(feature = "editor")]
pub(crate) use font_files::family_names;
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use font_files::family_of;
pub(crate) use font_files::font_coverage;
#[cfg(feature = "editor")]
pub(crate) use font_options::{FontAxis, FontOptions};
#[cfg(feature = "editor")]
pub(crate) use images::image_size;
pub(crate) use packed_fonts::SystemFontUse;
pub(crate) use shaper::Shaper;
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use svg::outlines_for_web;
