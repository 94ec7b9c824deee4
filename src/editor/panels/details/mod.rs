//! The Details panel: a form for whatever is selected.
//!
//! A form edits a copy of its part of the project, and the copy becomes an edit if it then differs.

mod assets;
mod blueprint;
mod captions;
mod effect;
mod glyph;
mod heading;
mod inserted;
mod item;
mod item_links;
mod item_place;
mod item_time;
mod key_forms;
mod letter_effects;
mod letters;
mod localising;
mod markers;
mod media;
mod panel;
mod reveal_sounds;
mod scene;
mod style;
mod variables;

pub(super) use panel::show;
pub(super) use variables::show_variables;
