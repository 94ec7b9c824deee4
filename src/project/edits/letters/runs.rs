//! A text as runs that each have a stack of tags. Whatever is done to the stacks, what is written is well nested, and
//! where they are left alone it is the same bytes.

use std::ops::Range;

use super::aspect::{Aspect, can_be_cut};
use super::text::{Letters, Rewritten};
use crate::markup::written::{PieceKind, WrittenTag, WrittenText};
use crate::markup::{Styling, escaped};
use crate::project::ResolvedStyle;
use crate::runtime::{Problem, ProblemKind};

/// Each run has a copy of its stack.
const DEEPEST: usize = 64;
const CLOSE: &str = "</>";

#[derive(Clone)]
pub(super) struct Run {
    pub source: Range<usize>,
    /// Markup that takes the place of its source.
    pub typed: Option<String>,
    /// From the outside in.
    pub stack: Vec<usize>,
    /// The tag that was directly around it.
    pub written_tag: Option<usize>,
    /// Whether something was taken out between it and the run before.
    pub follows_cut: bool,
    pub joins: Joins,
}

/// Which of a run's tags become one with a like tag of the run before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joins {
    Nothing,
    /// Those that can be cut, and the effect that is being changed.
    Styles,
    Effects,
}

#[derive(Clone)]
pub(super) struct Runs<'a> {
    pub letters: &'a Letters,
    pub list: Vec<Run>,
    /// Among the runs.
    pub selected: Range<usize>,
    pub changed_effect: Option<Aspect>,
    /// Their numbers follow those of the text's own.
    added_tags: Vec<WrittenTag>,
    /// Whether something was taken out after the last run.
    ends_in_cut: bool,
}

/// How much of the source is written anew.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// Only the tags that have changed.
    AsItWas,
    /// Every tag is closed and every `<`, `&` and brace escaped, so that nothing is read together with its neighbour.
    Strict,
}

impl<'a> Runs<'a> {
    /// `selected` is in the source, from one letter or mark to another. If it is empty, so is the one selected run.
    pub fn new(letters: &'a Letters, selected: Range<usize>) -> Result<Self, Problem> {
        let written = &letters.written;
        let mut list = Vec::with_capacity(written.stretches.len() + 2);
        let mut chosen: Option<Range<usize>> = None;
        for stretch in &written.stretches {
            let stack = stack_of(written, stretch.tag)?;
            let Range { start, end } = stretch.source;
            let inside = selected.start.clamp(start, end)..selected.end.clamp(start, end);
            let is_chosen = !inside.is_empty() || (inside == selected && chosen.is_none());
            let mut add = |source: Range<usize>| {
                list.push(Run::new(source, stack.clone()));
                list.len()
            };
            if !is_chosen {
                add(start..end);
                continue;
            }
            if start < inside.start {
                add(start..inside.start);
            }
            let count = add(inside.clone());
            chosen.get_or_insert(count - 1..count).end = count;
            if inside.end < end {
                add(inside.end..end);
            }
        }
        // A text with no letters has no stretch to type in.
        let selected = chosen.unwrap_or_else(|| {
            list.push(Run::new(written.source.len()..written.source.len(), Vec::new()));
            list.len() - 1..list.len()
        });
        Ok(Self {
            letters,
            list,
            selected,
            changed_effect: None,
            added_tags: Vec::new(),
            ends_in_cut: false,
        })
    }

    pub fn tag(&self, number: usize) -> &WrittenTag {
        let own = &self.letters.written.tags;
        own.get(number).unwrap_or_else(|| &self.added_tags[number - own.len()])
    }

    /// Returns its number.
    pub fn add_tag(&mut self, tag: WrittenTag) -> usize {
        self.added_tags.push(tag);
        self.letters.written.tags.len() + self.added_tags.len() - 1
    }

    pub fn stylings<'s>(&'s self, stack: &'s [usize]) -> impl Iterator<Item = &'s Styling> {
        stack.iter().flat_map(|tag| &self.tag(*tag).stylings)
    }

    pub fn style_of(&self, stack: &[usize]) -> ResolvedStyle {
        self.letters.style_under(self.stylings(stack))
    }

    /// The style with the size that a subscript or a superscript is a part of.
    pub fn unscripted_style_of(&self, stack: &[usize]) -> ResolvedStyle {
        let stylings = self.stylings(stack);
        let unscripted = stylings.filter(|styling| !matches!(styling, Styling::Script(_)));
        self.letters.style_under(unscripted)
    }

    /// A run may hold nothing but marks.
    pub fn has_letters(&self, run: &Run) -> bool {
        let pieces = self.letters.written.pieces_in(&run.source);
        pieces.iter().any(|piece| !piece.plain.is_empty())
    }

    pub fn selected_with_letters(&self) -> impl Iterator<Item = &Run> {
        let selected = self.list[self.selected.clone()].iter();
        selected.filter(|run| self.has_letters(run))
    }

    /// Lets like styles join within some runs, and at both their ends.
    pub fn join_styles(&mut self, runs: Range<usize>) {
        for run in self.list.iter_mut().take(runs.end + 1).skip(runs.start) {
            if run.joins == Joins::Nothing {
                run.joins = Joins::Styles;
            }
        }
    }

    /// Takes runs out of the selection's end.
    pub fn remove_selected_from(&mut self, first: usize) {
        if first == self.selected.end {
            return;
        }
        self.list.drain(first..self.selected.end);
        self.selected.end = first;
        match self.list.get_mut(first) {
            Some(next) => {
                next.follows_cut = true;
                next.joins = Joins::Effects;
            }
            None => self.ends_in_cut = true,
        }
    }

    /// How many tags stay open from one stack to the next.
    pub fn shared(&self, before: &[usize], after: &[usize], joins: Joins) -> usize {
        let is_one = |(first, second): &(&usize, &usize)| {
            let tag = self.tag(**second);
            first == second || (self.tag(**first).opening == tag.opening && self.may_join(tag, joins))
        };
        before.iter().zip(after).take_while(is_one).count()
    }

    fn may_join(&self, tag: &WrittenTag, joins: Joins) -> bool {
        let is_changed = || self.changed_effect.as_ref().is_some_and(|effect| effect.is_set_by(tag));
        match joins {
            Joins::Nothing => false,
            Joins::Styles => can_be_cut(tag) || is_changed(),
            Joins::Effects => can_be_cut(tag) || tag.effect.is_some(),
        }
    }

    /// How many tags a run shares with the one before. There are none before the first run, or after the last.
    pub fn shared_before(&self, index: usize) -> usize {
        match (self.list[..index].last(), self.list.get(index)) {
            (Some(before), Some(run)) => self.shared(&before.stack, &run.stack, run.joins),
            _ => 0,
        }
    }

    /// How many tags would be opened.
    pub fn tag_count(&self) -> usize {
        let runs = self.list.iter().enumerate();
        runs.map(|(index, run)| run.stack.len() - self.shared_before(index))
            .sum()
    }

    /// The source with the least change that `is_right` accepts. That is given where each run lies in it.
    pub fn write_checked(
        &self,
        is_right: impl Fn(&WrittenText, &[Range<usize>]) -> bool,
    ) -> Result<Rewritten, Problem> {
        for spelling in [Spelling::AsItWas, Spelling::Strict] {
            let (source, places) = self.write(spelling);
            let written = self.letters.read(source)?;
            if !is_right(&written, &places) {
                continue;
            }
            let end = places[..self.selected.end].last().map_or(0, |last| last.end);
            let start = places[self.selected.clone()].first().map_or(end, |first| first.start);
            return Ok(Rewritten {
                source: written.source,
                selected: start..end,
            });
        }
        let message = "That cannot be written among the tags that are there; change it in the Text panel";
        Err(Problem::error(ProblemKind::Syntax, message))
    }

    /// The source, and where each run lies in it.
    pub fn write(&self, spelling: Spelling) -> (String, Vec<Range<usize>>) {
        let mut source = String::with_capacity(self.letters.written.source.len());
        let mut places = Vec::with_capacity(self.list.len());
        for (index, run) in self.list.iter().enumerate() {
            self.write_tags_before(index, spelling, &mut source);
            let start = source.len();
            self.write_run(run, spelling, &mut source);
            places.push(start..source.len());
        }
        self.write_tags_before(self.list.len(), spelling, &mut source);
        (source, places)
    }

    fn write_tags_before(&self, index: usize, spelling: Spelling, source: &mut String) {
        let before = self.list[..index].last();
        let after = self.list.get(index);
        let closed = before.map_or(&[][..], |run| &run.stack);
        let opened = after.map_or(&[][..], |run| &run.stack);
        let shared = self.shared_before(index);
        let is_as_written = !after.map_or(self.ends_in_cut, |run| run.follows_cut)
            && before.into_iter().chain(after).all(|run| self.has_written_tags(run))
            && shared == self.shared(closed, opened, Joins::Nothing);
        if is_as_written && spelling == Spelling::AsItWas {
            let written = &self.letters.written.source;
            let end = after.map_or(written.len(), |run| run.source.start);
            source.push_str(&written[before.map_or(0, |run| run.source.end)..end]);
            return;
        }
        for tag in closed[shared..].iter().rev() {
            source.push_str(self.tag(*tag).closing.as_deref().unwrap_or(CLOSE));
        }
        for tag in &opened[shared..] {
            source.push_str(&self.tag(*tag).opening);
        }
    }

    fn has_written_tags(&self, run: &Run) -> bool {
        let written = self.letters.written.tags_around(run.written_tag);
        written.eq(run.stack.iter().rev().copied())
    }

    fn write_run(&self, run: &Run, spelling: Spelling, source: &mut String) {
        let written = &self.letters.written;
        if let Some(typed) = &run.typed {
            source.push_str(typed);
        } else if spelling == Spelling::AsItWas || !self.letters.reads_tags {
            source.push_str(&written.source[run.source.clone()]);
        } else {
            for piece in written.pieces_in(&run.source) {
                let own = piece.source.start.max(run.source.start)..piece.source.end.min(run.source.end);
                match &written.source[own] {
                    text if piece.kind == PieceKind::Verbatim => {
                        source.push_str(&escaped(text, self.letters.project.dialect))
                    }
                    // With a line feed after it, it would be one line ending and not two.
                    "\r" => source.push('\n'),
                    text => source.push_str(text),
                }
            }
        }
    }
}

impl Run {
    fn new(source: Range<usize>, stack: Vec<usize>) -> Self {
        Self {
            source,
            typed: None,
            written_tag: stack.last().copied(),
            stack,
            follows_cut: false,
            joins: Joins::Nothing,
        }
    }
}

fn stack_of(written: &WrittenText, innermost: Option<usize>) -> Result<Vec<usize>, Problem> {
    let mut stack: Vec<usize> = written.tags_around(innermost).take(DEEPEST + 1).collect();
    if stack.len() > DEEPEST {
        let message = format!("This text has tags more than {DEEPEST} deep; close some in the Text panel");
        return Err(Problem::error(ProblemKind::OverLimit, message));
    }
    stack.reverse();
    Ok(stack)
}
