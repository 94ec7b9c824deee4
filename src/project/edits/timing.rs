//! Moving and trimming items in time, so that the items which follow them keep up.

use std::collections::{BTreeMap, HashMap};

use super::keys::{LATEST, rounded};
use super::links::ItemIndex;
use crate::project::{Item, ItemStart, SharedItem};
use crate::runtime::TIME_EPSILON;

/// When an item starts and ends, in scene time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TimeSpan {
    pub start: f64,
    /// None for an item that stays until the scene's outro.
    pub end: Option<f64>,
}

impl TimeSpan {
    pub fn later_by(self, seconds: f64) -> Self {
        let seconds = seconds.max(-self.start);
        Self {
            start: self.start + seconds,
            end: self.end.map(|end| end + seconds),
        }
    }

    fn length(self) -> Option<f64> {
        Some(self.end? - self.start)
    }
}

/// A time as it is written in a file. It is exact enough to stay on its frame.
pub(crate) fn tidy_time(seconds: f64) -> f64 {
    rounded(seconds.clamp(0.0, LATEST), 6)
}

/// For each item, the place of the one that it starts after.
pub(crate) fn leaders(items: &[SharedItem]) -> Vec<Option<usize>> {
    if items.iter().all(|item| matches!(item.start, ItemStart::At(_))) {
        return vec![None; items.len()];
    }
    let names = ItemIndex::new(items);
    let leader_of = |item: &SharedItem| match &item.start {
        ItemStart::At(_) => None,
        ItemStart::After(follow) => names.find(&follow.after),
    };
    items.iter().map(leader_of).collect()
}

/// The places of the items, each after its leader. Those in a circle are left out.
fn leaders_first(leaders: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::with_capacity(leaders.len());
    let mut followers: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, leader) in leaders.iter().enumerate() {
        match leader {
            Some(leader) => followers.entry(*leader).or_default().push(index),
            None => order.push(index),
        }
    }
    let mut next = 0;
    while !followers.is_empty() && next < order.len() {
        order.extend(followers.remove(&order[next]).unwrap_or_default());
        next += 1;
    }
    order
}

/// Each item's times. `own_length` is asked about those with no `end`. An item whose link is broken starts at 0.
pub(crate) fn spans(items: &[SharedItem], own_length: impl Fn(usize) -> Option<f64>) -> Vec<TimeSpan> {
    let span_from = |index: usize, start: f64| {
        let given_end = items[index].end.map(|end| end.max(start));
        TimeSpan {
            start,
            end: given_end.or_else(|| Some(start + own_length(index)?)),
        }
    };
    let leaders = leaders(items);
    let mut spans: Vec<TimeSpan> = (0..items.len()).map(|index| span_from(index, 0.0)).collect();
    for index in leaders_first(&leaders) {
        let leader_end = leaders[index].and_then(|leader| spans[leader].end);
        let start = match &items[index].start {
            ItemStart::At(seconds) => *seconds,
            ItemStart::After(follow) => leader_end.map_or(0.0, |end| (end + follow.gap).max(0.0)),
        };
        spans[index] = span_from(index, start);
    }
    spans
}

/// Gives items the `wanted` times, where `before` has the times of all. One that follows another changes its gap, and
/// the items that follow it keep their gaps and their lengths.
pub(crate) fn retime(items: &mut [SharedItem], before: &[TimeSpan], wanted: &BTreeMap<usize, TimeSpan>) {
    let leaders = leaders(items);
    let mut after = before.to_vec();
    for (index, span) in wanted {
        after[*index] = *span;
    }
    for index in leaders_first(&leaders) {
        if !wanted.contains_key(&index)
            && let ItemStart::After(follow) = &items[index].start
            && let Some(leader_end) = leaders[index].and_then(|leader| after[leader].end)
        {
            after[index] = before[index].later_by(leader_end + follow.gap - before[index].start);
        }
    }
    for (index, item) in items.iter_mut().enumerate() {
        if wanted.contains_key(&index) {
            let leader_end = leaders[index].and_then(|leader| after[leader].end);
            set_start(item, after[index].start, leader_end);
        }
        set_end(item, before[index], after[index]);
    }
}

fn set_start(item: &mut Item, start: f64, leader_end: Option<f64>) {
    match (&mut item.start, leader_end) {
        (ItemStart::After(follow), Some(end)) => follow.gap = rounded((start - end).clamp(-LATEST, LATEST), 6),
        _ => item.start = ItemStart::At(tidy_time(start)),
    }
}

/// An item that ends by itself, as a scene does, is given an `end` only when its length changes.
fn set_end(item: &mut SharedItem, before: TimeSpan, after: TimeSpan) {
    let is_same = |old: Option<f64>, new: Option<f64>| match (old, new) {
        (Some(old), Some(new)) => (old - new).abs() < TIME_EPSILON,
        _ => old == new,
    };
    let has_changed = match item.end {
        Some(_) => !is_same(item.end, after.end) && before != after,
        None => !is_same(before.length(), after.length()),
    };
    if has_changed {
        item.end = after.end.map(tidy_time);
    }
}
