//! The text that is open for typing on the canvas. Its selection is the Text panel's too.

use std::ops::Range;
use std::sync::Arc;

use super::letter_cache::TextAddress;
use crate::project::edits::letters::Letters;

#[derive(Default)]
pub(crate) struct CanvasTyping {
    pub(super) open: Option<OpenText>,
    /// What was last copied. The system's clipboard has only its plain text.
    pub(super) copied: Option<CopiedLetters>,
}

pub(super) struct OpenText {
    /// Which of the opened projects it is in.
    pub project_number: usize,
    pub address: TextAddress,
    /// What an input method is composing at the caret.
    pub composing: String,
    /// For a text that is only `{name}`.
    pub argument: Option<OpenArgument>,
}

/// An argument whose value is being typed.
pub(super) struct OpenArgument {
    pub name: String,
    /// Bytes of the value.
    pub anchor: usize,
    pub caret: usize,
}

pub(super) struct CopiedLetters {
    pub project_number: usize,
    pub letters: Arc<Letters>,
    /// In their source.
    pub range: Range<usize>,
    pub plain: String,
}

impl CanvasTyping {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The name of the argument whose value is being typed.
    pub fn argument_name(&self) -> Option<&str> {
        Some(&self.argument()?.name)
    }

    pub(super) fn argument(&self) -> Option<&OpenArgument> {
        self.open.as_ref()?.argument.as_ref()
    }

    pub(super) fn argument_mut(&mut self) -> Option<&mut OpenArgument> {
        self.open.as_mut()?.argument.as_mut()
    }

    pub fn composing(&self) -> &str {
        self.open.as_ref().map_or("", |open| &open.composing)
    }

    pub fn set_composing(&mut self, text: &str) {
        if let Some(open) = &mut self.open {
            text.clone_into(&mut open.composing);
        }
    }
}
