//! Taking tags off the selected letters, with the least harm to those around them.

use std::collections::HashMap;
use std::ops::Range;

use super::aspect::{Aspect, can_be_cut};
use super::runs::{Joins, Runs};
use crate::markup::written::WrittenTag;
use crate::runtime::Problem;

/// What becomes of the tags that already set what is being set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rivals {
    /// They end where the selection begins.
    Cut,
    /// Those that reach past the selection stay, and the new tag goes inside them.
    Kept,
    /// They are cut, and also where another lies inside them, so that like neighbours can join.
    Flattened,
}

/// The selected runs, and those that share with them a tag which sets `aspect`.
pub(super) fn reach_of(runs: &Runs<'_>, aspect: &Aspect) -> Range<usize> {
    let crosses = |index: &usize| {
        let shared = runs.shared_before(*index);
        let mut open = runs.list.get(*index).into_iter().flat_map(|run| &run.stack[..shared]);
        open.any(|tag| aspect.is_set_by(runs.tag(*tag)))
    };
    let Range { start, end } = runs.selected;
    let before = (0..=start).rev().take_while(crosses).count();
    let after = (end..runs.list.len()).take_while(crosses).count();
    start - before..end + after
}

pub(super) fn remove_rivals(runs: &mut Runs<'_>, aspect: &Aspect, rivals: Rivals) -> Result<(), Problem> {
    let mut kept = Vec::new();
    match rivals {
        Rivals::Cut => {}
        Rivals::Kept => {
            for edge in [runs.selected.start, runs.selected.end] {
                kept.extend_from_slice(crossing(runs, edge));
            }
        }
        Rivals::Flattened => flatten(runs, aspect),
    }
    let replacement = |number: usize, tag: &WrittenTag| {
        (aspect.is_set_by(tag) && !kept.contains(&number)).then(|| aspect.rest_of(tag))
    };
    replace_tags(runs, replacement)
}

/// The tags that are open on both sides of the place before a run.
fn crossing<'a>(runs: &'a Runs<'_>, index: usize) -> &'a [usize] {
    match (runs.list[..index].last(), runs.list.get(index)) {
        (Some(before), Some(run)) => &run.stack[..runs.shared(&before.stack, &run.stack, Joins::Nothing)],
        _ => &[],
    }
}

/// Near the selection, takes each tag that sets `aspect` off the letters on which another overrides it.
fn flatten(runs: &mut Runs<'_>, aspect: &Aspect) {
    for index in reach_of(runs, aspect) {
        let stack = &runs.list[index].stack;
        // Taking a tag away cuts all those inside it.
        let first_free = stack.iter().rposition(|tag| !can_be_cut(runs.tag(*tag)));
        for depth in (first_free.map_or(0, |depth| depth + 1)..stack.len()).rev() {
            if is_idle(runs, aspect, index..index + 1, depth) {
                runs.list[index].stack.remove(depth);
            }
        }
    }
}

/// Whether the tag at a depth of some runs sets only `aspect`, and changes none of their letters.
fn is_idle(runs: &Runs<'_>, aspect: &Aspect, within: Range<usize>, depth: usize) -> bool {
    let tag = runs.tag(runs.list[within.start].stack[depth]);
    let is_only_that = aspect.is_style() && aspect.is_set_by(tag) && aspect.rest_of(tag).is_none();
    let mut with_letters = runs.list[within].iter().filter(|run| runs.has_letters(run));
    is_only_that
        && with_letters.all(|run| {
            let without = [&run.stack[..depth], &run.stack[depth + 1..]].concat();
            runs.style_of(&without) == runs.style_of(&run.stack)
        })
}

pub(super) fn remove_idle_tags(runs: &mut Runs<'_>, aspect: &Aspect, within: Range<usize>) {
    for start in within {
        let mut depth = runs.shared_before(start);
        while depth < runs.list[start].stack.len() {
            let is_inside = |index: &usize| runs.shared_before(*index) > depth;
            let end = start + 1 + (start + 1..runs.list.len()).take_while(is_inside).count();
            if !is_idle(runs, aspect, start..end, depth) {
                depth += 1;
                continue;
            }
            for run in &mut runs.list[start..end] {
                run.stack.remove(depth);
            }
            runs.join_styles(start..end);
            depth = depth.max(runs.shared_before(start));
        }
    }
}

/// What a tag becomes on the selected letters: None if it stays, else what is written in its place, if anything.
type Replacement = Option<Option<String>>;

/// `replacement` is given each tag of the selection, with its number.
pub(super) fn replace_tags(
    runs: &mut Runs<'_>,
    replacement: impl Fn(usize, &WrittenTag) -> Replacement,
) -> Result<(), Problem> {
    let selected = runs.list[runs.selected.clone()].iter();
    let numbers: Vec<usize> = selected.flat_map(|run| &run.stack).copied().collect();
    let mut replaced: HashMap<usize, Option<usize>> = HashMap::new();
    for number in numbers {
        if !replaced.contains_key(&number)
            && let Some(opening) = replacement(number, runs.tag(number))
        {
            let tag = opening.map(|opening| runs.letters.read_tag(&opening)).transpose()?;
            replaced.insert(number, tag.map(|tag| runs.add_tag(tag)));
        }
    }
    for edge in [runs.selected.start, runs.selected.end] {
        lift_whole_tags(runs, edge, |tag| replaced.contains_key(&tag));
    }
    for run in &mut runs.list[runs.selected.clone()] {
        let replace = |tag: &usize| replaced.get(tag).copied().unwrap_or(Some(*tag));
        run.stack = run.stack.iter().filter_map(replace).collect();
    }
    Ok(())
}

/// Ending a tag at an edge of the selection would cut those inside it. Any that must stay whole moves outside it first.
fn lift_whole_tags(runs: &mut Runs<'_>, edge: usize, is_ended: impl Fn(usize) -> bool) {
    let open = crossing(runs, edge).to_vec();
    let Some(mut depth) = open.iter().position(|tag| is_ended(*tag)) else {
        return;
    };
    for &tag in &open[depth..] {
        // The order of two styles matters, and that of a style and anything else does not.
        let has_style = runs
            .tag(tag)
            .stylings
            .iter()
            .any(|styling| Aspect::of(styling).is_style());
        if is_ended(tag) || can_be_cut(runs.tag(tag)) || has_style {
            continue;
        }
        for run in &mut runs.list {
            if let Some(old_depth) = run.stack.iter().position(|other| *other == tag)
                && old_depth > depth
            {
                run.stack[depth..=old_depth].rotate_right(1);
            }
        }
        depth += 1;
    }
}
