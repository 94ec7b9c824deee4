//! Typing over letters. The tags around them stay, and what is typed is never read as markup.

use std::ops::Range;

use super::aspect::Aspect;
use super::runs::{Runs, Spelling};
use super::text::{Letters, Rewritten};
use crate::markup::{MarkKind, escaped};
use crate::runtime::Problem;

impl Letters {
    /// Puts `typed` in place of the letters and marks in `selected`, which is in the source. It takes the style of the
    /// first of them, or with none of the letter before.
    pub fn type_over(&self, selected: Range<usize>, typed: &str) -> Result<Rewritten, Problem> {
        let runs = Runs::new(self, self.replaced_range(selected))?;
        let markup = if self.reads_tags {
            escaped(typed, self.project.dialect)
        } else {
            typed.to_owned()
        };
        self.replace(runs, markup, typed)
    }

    /// As [`Letters::type_over`], with the letters at `copied` in another text, and their tags.
    pub fn paste_over(&self, selected: Range<usize>, from: &Self, copied: Range<usize>) -> Result<Rewritten, Problem> {
        if !self.reads_tags || !from.reads_tags {
            let plain = from.written.plain_of(copied.start)..from.written.plain_of(copied.end);
            return self.type_over(selected, &from.written.plain[plain]);
        }
        let runs = Runs::new(self, self.replaced_range(selected))?;
        let around = &runs.list[runs.selected.start].stack;
        let source_runs = Runs::new(from, from.replaced_range(copied))?;
        let is_already_open = |tag: &usize| {
            let opening = &source_runs.tag(*tag).opening;
            around.iter().any(|open| runs.tag(*open).opening == *opening)
        };
        let mut pasted = source_runs.clone();
        pasted.list = source_runs.list[source_runs.selected.clone()].to_vec();
        for run in &mut pasted.list {
            run.stack.retain(|tag| !is_already_open(tag));
        }
        let (markup, _) = pasted.write(Spelling::Strict);
        let plain = self.read(markup.clone())?.plain;
        self.replace(runs, markup, &plain)
    }

    /// `plain` is what `markup` shows as.
    fn replace(&self, mut runs: Runs<'_>, markup: String, plain: &str) -> Result<Rewritten, Problem> {
        let first = runs.selected.start;
        let replaced = runs.list[first].source.start..runs.list[runs.selected.end - 1].source.end;
        let mut expected = self.written.plain.clone();
        let replaced_plain = self.written.plain_of(replaced.start)..self.written.plain_of(replaced.end);
        expected.replace_range(replaced_plain, plain);
        if markup.is_empty() {
            runs.remove_selected_from(first);
        } else {
            if replaced.is_empty() {
                leave_ended_words(&mut runs);
            }
            runs.list[first].typed = Some(markup);
            runs.remove_selected_from(first + 1);
        }
        // A text that is taken literally has no way to escape an argument's name.
        let mut rewritten = runs.write_checked(|written, _| written.plain == expected || !self.reads_tags)?;
        rewritten.selected.start = rewritten.selected.end;
        Ok(rewritten)
    }

    /// Whole letters and marks, or with none the place at which to type.
    fn replaced_range(&self, selected: Range<usize>) -> Range<usize> {
        let letters = self.written.letters_in(&selected).iter().map(|letter| &letter.source);
        let marks = self.written.marks_in(selected.clone()).iter().map(|mark| &mark.source);
        let whole = letters.chain(marks).cloned();
        let whole = whole.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        whole.unwrap_or_else(|| {
            let place = self.typing_place(selected.start);
            place..place
        })
    }

    /// Straight after what comes before a caret; or at the start of a paragraph, straight before what follows.
    fn typing_place(&self, caret: usize) -> usize {
        let written = &self.written;
        let next = written.letters_before(caret);
        let gap = written.gap_before(next);
        let marks = written.marks_in(gap.clone());
        let (before, after) = marks.split_at(marks.partition_point(|mark| mark.source.start < caret));
        let follows_line = written.plain[..written.plain_of(caret)].ends_with('\n');
        let starts_paragraph = next == 0 || follows_line || before.iter().any(|mark| mark.kind == MarkKind::Page);
        match (before.last(), after.first()) {
            (_, None) if starts_paragraph && next < written.letters.len() => gap.end,
            (Some(mark), _) => mark.source.end,
            (None, Some(mark)) if next == 0 => mark.source.start,
            _ => gap.start,
        }
    }

    /// The mark that lies between a caret and the letter before it.
    pub fn mark_before(&self, caret: usize) -> Option<Range<usize>> {
        let gap = self.written.gap_before(self.written.letters_before(caret));
        Some(self.written.marks_in(gap.start..caret).last()?.source.clone())
    }

    /// The mark that lies between a caret and the letter after it.
    pub fn mark_after(&self, caret: usize) -> Option<Range<usize>> {
        let gap = self.written.gap_before(self.written.letters_before(caret));
        Some(self.written.marks_in(caret..gap.end).first()?.source.clone())
    }

    /// Whether a page ends between a caret and the letter after it.
    pub fn page_ends_after(&self, caret: usize) -> bool {
        let gap = self.written.gap_before(self.written.letters_before(caret));
        let mut marks = self.written.marks_in(caret..gap.end).iter();
        marks.any(|mark| mark.kind == MarkKind::Page)
    }
}

/// What is typed beside a link, or beside a word that has a reading, is no part of it.
fn leave_ended_words(runs: &mut Runs<'_>) {
    let index = runs.selected.start;
    let open_on_both_sides = runs.shared_before(index).min(runs.shared_before(index + 1));
    let is_word_tag = |tag: &usize| {
        [Aspect::Link, Aspect::Reading]
            .iter()
            .any(|it| it.is_set_by(runs.tag(*tag)))
    };
    if let Some(depth) = runs.list[index].stack[open_on_both_sides..]
        .iter()
        .position(is_word_tag)
    {
        runs.list[index].stack.truncate(open_on_both_sides + depth);
    }
}
