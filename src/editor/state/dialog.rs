//! What the editor is waiting for the user to answer. The shell draws it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::disk::{OutsideChange, RecoveredWork};
use super::file_purpose::{Departure, FilePurpose};
use super::kept_gallery::KeptEntry;
use super::wording::{file_name, sentence};
use crate::project::edits::ProjectItem;
use crate::runtime::Problem;

pub(crate) enum Dialog {
    Question(PendingQuestion),
    /// A file is wanted. The shell tries the system's dialog, and else asks for a typed path.
    ChooseFile(FilePurpose),
    TypedPath(TypedPath),
    CommandSearch,
    Shortcuts,
    Export,
}

/// A dialog that is a few words and a choice.
pub(crate) enum PendingQuestion {
    Notice {
        title: String,
        text: String,
    },
    Exported {
        title: String,
        text: String,
    },
    Unsaved(Departure),
    /// Deleting an item that these places use.
    InUse {
        item: ProjectItem,
        places: Vec<String>,
    },
    Conflict(Box<OutsideChange>),
    Recover(RecoveredWork),
    /// Why each of some recovery copies cannot be offered.
    UnreadableCopies(Vec<Problem>),
    /// The save would drop these files' comments.
    Comments {
        save: SaveRequest,
        commented: Vec<PathBuf>,
    },
    /// The save would replace files that another program has changed.
    ChangedOutside {
        save: SaveRequest,
        changed: Vec<PathBuf>,
    },
    QuitDuringExport,
    /// A pack was opened, and can be edited only as a folder of files.
    Unpack {
        pack: PathBuf,
        folder: PathBuf,
    },
    RemoveKept(Arc<KeptEntry>),
    /// Which ffmpeg is in use, or why there is none.
    Ffmpeg {
        text: String,
    },
}

/// Where to save the project, and what to do once that has worked.
pub(crate) struct SaveRequest {
    pub path: PathBuf,
    pub then: Option<Departure>,
    /// Files that were changed outside, and that the user has agreed to replace.
    pub may_replace: Vec<PathBuf>,
    pub may_drop_comments: bool,
}

impl SaveRequest {
    pub(super) fn new(path: PathBuf, then: Option<Departure>) -> Self {
        Self {
            path,
            then,
            may_replace: Vec::new(),
            may_drop_comments: false,
        }
    }
}

pub(crate) struct TypedPath {
    pub purpose: FilePurpose,
    pub text: String,
    /// Whether the field has had the keyboard yet.
    pub was_focused: bool,
}

/// Holds the one dialog that is open.
pub(crate) struct DialogSlot {
    ctx: Context,
    open: Option<Dialog>,
    /// Questions that open as the dialogs before them close.
    waiting: VecDeque<PendingQuestion>,
}

impl DialogSlot {
    pub(super) fn new(ctx: &Context) -> Self {
        Self {
            ctx: ctx.clone(),
            open: None,
            waiting: VecDeque::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some() || !self.waiting.is_empty()
    }

    /// Whether a reload may change the project now, and perhaps replace the dialog.
    pub(super) fn allows_reload(&self) -> bool {
        matches!(self.open, None | Some(Dialog::CommandSearch | Dialog::Shortcuts))
    }

    pub(super) fn is_export_open(&self) -> bool {
        matches!(self.open, Some(Dialog::Export))
    }

    /// Whether the end of an export may be reported now.
    pub(super) fn allows_export_report(&self) -> bool {
        matches!(self.open, None | Some(Dialog::Export))
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.open = Some(dialog);
        self.ctx.request_repaint();
    }

    pub(super) fn close(&mut self) {
        self.open = None;
    }

    pub(super) fn ask(&mut self, question: PendingQuestion) {
        self.open(Dialog::Question(question));
    }

    /// Asks once whatever is open has been answered.
    pub(super) fn ask_in_turn(&mut self, question: PendingQuestion) {
        self.waiting.push_back(question);
        self.ctx.request_repaint();
    }

    pub(super) fn tell(&mut self, title: &str, text: impl ToString) {
        self.ask(PendingQuestion::Notice {
            title: title.to_owned(),
            text: text.to_string(),
        });
    }

    /// Says why a file cannot be used as `kind`, such as "a font".
    pub(super) fn refuse_file(&mut self, path: &Path, kind: &str, problem: &Problem) {
        let title = format!("{} cannot be used as {kind}", file_name(path));
        self.tell(&title, sentence(problem.message()));
    }

    pub fn ask_for_file(&mut self, purpose: FilePurpose) {
        self.open(Dialog::ChooseFile(purpose));
    }

    /// Takes the dialog out to be drawn.
    pub fn take(&mut self) -> Option<Dialog> {
        self.open
            .take()
            .or_else(|| self.waiting.pop_front().map(Dialog::Question))
    }

    /// Puts back a dialog that stays open, unless it has opened another in its place.
    pub fn put_back(&mut self, dialog: Dialog) {
        self.open.get_or_insert(dialog);
    }
}
