//! What is taken hold of, in the bar of an item, a cue or a word.

/// The part of a bar that is moved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BarPart {
    Whole,
    Start,
    End,
}

impl BarPart {
    pub fn undo_label(self) -> &'static str {
        match self {
            Self::Whole => "Move in time",
            Self::Start | Self::End => "Trim",
        }
    }
}
