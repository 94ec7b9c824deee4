//! The short sounds that a text makes as it is typed out, or asks for with a tag.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sound {
    /// One of the project's sounds or a file, as the project writes it.
    pub name: Arc<str>,
    /// 2 plays twice as fast, and so an octave higher.
    pub pitch: f32,
    pub volume: f32,
    /// Whether it is one of a reveal's many, and may be left out of a quick one.
    pub is_typing: bool,
}

impl Sound {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            pitch: 1.0,
            volume: 1.0,
            is_typing: false,
        }
    }

    pub(super) fn is_in_range(&self) -> bool {
        (0.25..=4.0).contains(&self.pitch) && (0.0..=100.0).contains(&self.volume)
    }
}
