//! The edited text as letters, read once for each change to it.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use crate::project::Project;
use crate::project::edits::letters::{LetterSummary, Letters};
use crate::runtime::Problem;

/// As many as Details shows at once: the selection's, or those of the effects around the caret.
const MOST_SUMMARIES: usize = 8;

/// Which of a project's texts is meant.
#[derive(Clone, PartialEq)]
pub(super) struct TextAddress {
    pub scene: usize,
    /// None for the scene's own text.
    pub item: Option<usize>,
    pub locale: Option<String>,
}

#[derive(Default)]
pub(crate) struct LetterCache(RefCell<Option<ReadText>>);

struct ReadText {
    project: Arc<Project>,
    address: TextAddress,
    letters: Result<Arc<Letters>, Problem>,
    summaries: Vec<(Range<usize>, Arc<LetterSummary>)>,
}

impl LetterCache {
    /// `read` is called unless this is the text that was last asked for.
    pub(super) fn letters(
        &self,
        project: &Arc<Project>,
        address: TextAddress,
        read: impl FnOnce() -> Result<Letters, Problem>,
    ) -> Result<Arc<Letters>, Problem> {
        let mut known = self.0.borrow_mut();
        known.take_if(|known| !Arc::ptr_eq(&known.project, project) || known.address != address);
        let text = known.get_or_insert_with(|| ReadText {
            project: project.clone(),
            address,
            letters: read().map(Arc::new),
            summaries: Vec::new(),
        });
        text.letters.clone()
    }

    /// Of some of the text that was last asked for.
    pub(super) fn summary(&self, selected: Range<usize>) -> Option<Arc<LetterSummary>> {
        let mut known = self.0.borrow_mut();
        let text = known.as_mut()?;
        if let Some((_, summary)) = text.summaries.iter().find(|(range, _)| *range == selected) {
            return Some(summary.clone());
        }
        let summary = Arc::new(text.letters.as_ref().ok()?.summary(selected.clone()).ok()?);
        text.summaries.truncate(MOST_SUMMARIES - 1);
        text.summaries.insert(0, (selected, summary.clone()));
        Some(summary)
    }
}
