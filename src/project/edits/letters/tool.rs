//! What a toolbar can ask to be done to the selected letters, or at the caret.

use crate::markup::Styling;

pub(crate) enum TextTool {
    /// Gives it to the letters, or takes it off if all have it.
    Toggle(Styling),
    /// The same, for what this opening tag does.
    ToggleTag(&'static str),
    Effect(String),
    NewStyle,
    ClearAll,
    ShowDetails,
    InsertTag(&'static str),
    InsertImage(String),
    InsertImageFile,
    InsertSound(String),
    InsertSoundFile,
    InsertOriginal,
}
