//! Warnings about stretches of a text.

use std::ops::Range;

use crate::runtime::ProblemKind;

/// More than this many warnings about one text help no one.
const MOST_WARNINGS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct TextWarning {
    /// In bytes of the source.
    pub span: Range<usize>,
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TextWarnings(Vec<TextWarning>);

impl TextWarnings {
    /// `message` is called only while there is room, so it may take its time over a suggestion.
    pub fn add(&mut self, span: Range<usize>, kind: ProblemKind, message: impl FnOnce() -> String) {
        if self.0.len() < MOST_WARNINGS {
            self.0.push(TextWarning {
                span,
                kind,
                message: message(),
            });
        } else if self.0.len() == MOST_WARNINGS {
            let message = "more warnings about this text are left out; mend these first".to_owned();
            self.0.push(TextWarning {
                span,
                kind: ProblemKind::OverLimit,
                message,
            });
        }
    }

    /// Adds those of `others` that it does not have yet.
    pub(super) fn add_new(&mut self, others: Self) {
        for TextWarning { span, kind, message } in others.0 {
            if !self
                .0
                .iter()
                .any(|known| known.span == span && known.message == message)
            {
                self.add(span, kind, || message);
            }
        }
    }

    pub(super) fn spans_mut(&mut self) -> impl Iterator<Item = &mut Range<usize>> {
        self.0.iter_mut().map(|warning| &mut warning.span)
    }

    pub fn in_text_order(&self) -> Vec<&TextWarning> {
        let mut warnings: Vec<&TextWarning> = self.0.iter().collect();
        warnings.sort_by_key(|warning| warning.span.start);
        warnings
    }
}
