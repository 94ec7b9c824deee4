//! The warnings and errors of an export, each said once.

use crate::editor::state::wording::{headline, sentence};
use crate::runtime::{Problem, Severity, counted};

/// Of each severity. More help no one.
const MOST_NOTES: usize = 50;

/// Errors are first.
#[derive(Clone, Default)]
pub(crate) struct ExportNotes(Vec<ExportNote>);

#[derive(Clone)]
struct ExportNote {
    severity: Severity,
    text: String,
    /// Whether the text starts with a path.
    names_file: bool,
    /// In an export of several, the first file that it is about.
    file: Option<String>,
    other_files: usize,
}

impl ExportNotes {
    pub fn add(&mut self, problem: &Problem, file: Option<&str>) {
        let severity = problem.severity();
        let text = match problem.file() {
            Some(_) => problem.to_string(),
            None => headline(problem),
        };
        if let Some(known) = self.0.iter_mut().find(|known| known.text == text) {
            known.other_files += usize::from(file.is_some() && file != known.file.as_deref());
            return;
        }
        if self.0.iter().filter(|known| known.severity == severity).count() < MOST_NOTES {
            self.0.push(ExportNote {
                severity,
                text,
                names_file: problem.file().is_some(),
                file: file.map(str::to_owned),
                other_files: 0,
            });
            self.0.sort_by_key(|note| note.severity);
        }
    }

    /// Leaves out the warnings that `said` has too.
    pub(in crate::editor::state) fn drop_warnings_of(&mut self, said: &Self) {
        let was_said = |note: &ExportNote| said.0.iter().any(|known| known.text == note.text);
        self.0
            .retain(|note| note.severity == Severity::Error || !was_said(note));
    }

    pub fn lines(&self) -> impl Iterator<Item = (Severity, String)> {
        self.0.iter().map(|note| (note.severity, note.line()))
    }
}

impl ExportNote {
    fn line(&self) -> String {
        let text = &self.text;
        match (&self.file, self.other_files) {
            (None, _) if self.names_file => text.clone(),
            (None, _) => sentence(text),
            (Some(file), 0) => format!("{file}: {text}"),
            (Some(file), others) => format!("{file} and {}: {text}", counted(others, "other file")),
        }
    }
}
