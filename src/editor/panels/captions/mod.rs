//! The Captions panel: a list of an item's cues, and a form for one of them.

mod cue_form;
mod list;
mod panel;
mod tools;

pub(super) use panel::CaptionsPanel;
