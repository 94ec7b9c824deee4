//! The clipboard. The system hands its text over only on a paste, so the menus use the text that was last seen.

use egui::Context;

use crate::project::edits::cues::CuesByFile;

pub(crate) struct Clipboard {
    ctx: Context,
    text: String,
    /// The number of the opened project that the text was copied from, where that matters.
    project_number: Option<usize>,
    /// The unsaved cues of the items that were last copied, which their text leaves out.
    pub cues: CuesByFile,
}

impl Clipboard {
    pub(super) fn new(ctx: &Context) -> Self {
        Self {
            ctx: ctx.clone(),
            text: String::new(),
            project_number: None,
            cues: CuesByFile::new(),
        }
    }

    /// The text that was last copied here or pasted from elsewhere.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Puts text on the system's clipboard.
    pub fn copy(&mut self, text: String) {
        self.ctx.copy_text(text.clone());
        self.text = text;
        self.project_number = None;
    }

    /// As [`Clipboard::copy`], for text whose names mean things in one project.
    pub fn copy_from(&mut self, project_number: usize, text: String) {
        self.copy(text);
        self.project_number = Some(project_number);
    }

    pub fn is_from(&self, project_number: usize) -> bool {
        self.project_number == Some(project_number)
    }

    pub fn note_pasted(&mut self, text: &str) {
        if text.trim() != self.text.trim() {
            self.project_number = None;
        }
        text.clone_into(&mut self.text);
    }
}
