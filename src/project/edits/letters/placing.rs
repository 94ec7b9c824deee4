//! Where a new tag goes among those that the selection has, so that the fewest tags are written.

use std::ops::{Add, RangeInclusive};

use super::aspect::{Aspect, can_be_cut};
use super::runs::{Joins, Run, Runs};

/// How many depths are tried in one run, besides the innermost.
const MOST_DEPTHS: usize = 8;

/// An earlier field counts for more than all later ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Effects and the like that were whole, and are cut.
    broken_tags: usize,
    /// The parts of the new tag, if that is one that should stay whole.
    own_parts: usize,
    opened_tags: usize,
    /// It grows as the new tag covers runs that do not need it, or goes further out than it must.
    reach: usize,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            broken_tags: self.broken_tags + other.broken_tags,
            own_parts: self.own_parts + other.own_parts,
            opened_tags: self.opened_tags + other.opened_tags,
            reach: self.reach + other.reach,
        }
    }
}

/// One way to write a run, with the cheapest way to write those before it.
struct RunSpelling {
    stack: Vec<usize>,
    cost: Cost,
    /// Among the choices of the run before.
    after: usize,
}

/// Gives every selected letter the tag of this number, but for those that it would not change.
pub(super) fn place(runs: &mut Runs<'_>, tag: usize, aspect: &Aspect) {
    // The runs on each side have no choice, but the tags that they share count.
    let around = runs.selected.start.saturating_sub(1)..(runs.selected.end + 1).min(runs.list.len());
    let mut table: Vec<Vec<RunSpelling>> = Vec::with_capacity(around.len());
    for index in around.clone() {
        let run = &runs.list[index];
        let stacks = if runs.selected.contains(&index) {
            stacks_for(runs, run, tag, aspect)
        } else {
            vec![run.stack.clone()]
        };
        let start = [RunSpelling {
            stack: Vec::new(),
            cost: Cost::default(),
            after: 0,
        }];
        let (earlier, was_shared) = match table.last() {
            Some(choices) => (&choices[..], runs.shared_before(index)),
            None => (&start[..], 0),
        };
        let cheapest = |stack: Vec<usize>| {
            let step = |before: &RunSpelling| step_cost(runs, &before.stack, &stack, run.joins, was_shared, tag);
            let costs = earlier.iter().map(|before| before.cost + step(before));
            let (cost, after) = costs.zip(0..).min().unwrap_or_default();
            RunSpelling { stack, cost, after }
        };
        let choices = stacks.into_iter().map(cheapest).collect();
        table.push(choices);
    }
    let last_costs = table.last().into_iter().flatten().map(|choice| choice.cost);
    let (_, mut chosen) = last_costs.zip(0..).min().unwrap_or_default();
    for (index, mut choices) in around.zip(table).rev() {
        let choice = choices.swap_remove(chosen);
        runs.list[index].stack = choice.stack;
        chosen = choice.after;
    }
}

/// `was_shared` is how many tags the two runs shared without the new one.
fn step_cost(runs: &Runs<'_>, before: &[usize], stack: &[usize], joins: Joins, was_shared: usize, tag: usize) -> Cost {
    let shared = runs.shared(before, stack, joins);
    let depth = stack.iter().position(|other| *other == tag);
    let is_opened = depth.is_some_and(|depth| depth >= shared);
    let old_tags = stack.iter().enumerate().filter(|(_, other)| **other != tag);
    let cut = old_tags.take(was_shared).filter(|(depth, _)| *depth >= shared);
    Cost {
        broken_tags: cut.filter(|(_, other)| !can_be_cut(runs.tag(**other))).count(),
        own_parts: usize::from(is_opened && !can_be_cut(runs.tag(tag))),
        opened_tags: stack.len() - shared,
        reach: depth.map_or(0, |depth| stack.len() - depth),
    }
}

fn with_tag(stack: &[usize], depth: usize, tag: usize) -> Vec<usize> {
    [&stack[..depth], &[tag], &stack[depth..]].concat()
}

/// The stacks that give a run what the tag asks for.
fn stacks_for(runs: &Runs<'_>, run: &Run, tag: usize, aspect: &Aspect) -> Vec<Vec<usize>> {
    let stack = &run.stack;
    let has_letters = runs.has_letters(run);
    let depths = if has_letters && aspect.is_style() {
        depths_that_hold(runs, stack, tag, aspect)
    } else {
        0..=stack.len()
    };
    let (outermost, innermost) = depths.into_inner();
    let innermost_stack = with_tag(stack, innermost, tag);
    let is_idle = !has_letters || (aspect.is_style() && runs.style_of(&innermost_stack) == runs.style_of(stack));
    let outer_depths = (outermost..innermost).take(MOST_DEPTHS);
    let mut stacks: Vec<_> = outer_depths.map(|depth| with_tag(stack, depth, tag)).collect();
    stacks.push(innermost_stack);
    if is_idle {
        stacks.push(stack.clone());
    }
    stacks
}

/// The depths at which no tag inside undoes the new one.
fn depths_that_hold(runs: &Runs<'_>, stack: &[usize], tag: usize, aspect: &Aspect) -> RangeInclusive<usize> {
    let mut innermost = stack.len();
    // A superscript stays smaller than the letters that get the same size as it does.
    if *aspect == Aspect::Size
        && let Some(script) = stack
            .iter()
            .position(|other| Aspect::Script.is_set_by(runs.tag(*other)))
    {
        let size_at = |depth| runs.unscripted_style_of(&with_tag(stack, depth, tag)).size;
        if size_at(script) == size_at(innermost) {
            innermost = script;
        }
    }
    let style_at = |depth| runs.style_of(&with_tag(stack, depth, tag));
    let wanted = style_at(innermost);
    let too_far_out = (0..innermost).rfind(|depth| style_at(*depth) != wanted);
    too_far_out.map_or(0, |depth| depth + 1)..=innermost
}
