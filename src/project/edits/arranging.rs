//! Edits to a scene's list of items: their order, lining them up, and taking them out.

use std::collections::HashSet;

use super::links::{self, ItemPlace, ItemSet};
use super::placing::Shifts;
use crate::project::{ItemBox, Scene, SharedItem};

/// Where items go in the pile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Restack {
    Front,
    Forward,
    Backward,
    Back,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Across,
    Down,
}

impl Axis {
    fn start(self, area: ItemBox) -> f64 {
        match self {
            Self::Across => area.x,
            Self::Down => area.y,
        }
    }

    fn length(self, area: ItemBox) -> f64 {
        match self {
            Self::Across => area.width,
            Self::Down => area.height,
        }
    }

    /// The place that is `share` of the way through a box.
    fn within(self, area: ItemBox, share: f64) -> f64 {
        self.start(area) + self.length(area) * share
    }

    fn shift(self, pixels: f64) -> [f64; 2] {
        match self {
            Self::Across => [pixels, 0.0],
            Self::Down => [0.0, pixels],
        }
    }
}

/// Returns where the chosen items now are. They keep their order among themselves.
pub(crate) fn restack(items: &mut Vec<SharedItem>, chosen: &ItemSet, to: Restack) -> ItemSet {
    let numbered = std::mem::take(items).into_iter().enumerate();
    let mut pile: Vec<(bool, SharedItem)> = numbered.map(|(index, item)| (chosen.contains(&index), item)).collect();
    match to {
        Restack::Front => pile.sort_by_key(|(is_chosen, _)| *is_chosen),
        Restack::Back => pile.sort_by_key(|(is_chosen, _)| !is_chosen),
        Restack::Forward => {
            for upper in (1..pile.len()).rev() {
                if pile[upper - 1].0 && !pile[upper].0 {
                    pile.swap(upper - 1, upper);
                }
            }
        }
        Restack::Backward => {
            for upper in 1..pile.len() {
                if pile[upper].0 && !pile[upper - 1].0 {
                    pile.swap(upper - 1, upper);
                }
            }
        }
    }
    let moved = (0..pile.len()).filter(|index| pile[*index].0).collect();
    items.extend(pile.into_iter().map(|(_, item)| item));
    moved
}

/// Lines boxes up with each other, or a lone one with the canvas. `share` is 0 for their starts and 1 for their ends.
pub(crate) fn align(boxes: &[(usize, ItemBox)], canvas: ItemBox, axis: Axis, share: f64) -> Shifts {
    let together = boxes.iter().map(|(_, area)| *area).reduce(ItemBox::union);
    let frame = match together {
        Some(together) if boxes.len() > 1 => together,
        _ => canvas,
    };
    let line = axis.within(frame, share);
    let shift_of = |area| axis.shift(line - axis.within(area, share));
    boxes.iter().map(|(index, area)| (*index, shift_of(*area))).collect()
}

/// Makes the gaps between boxes equal. The first and the last stay.
pub(crate) fn distribute(boxes: &[(usize, ItemBox)], axis: Axis) -> Shifts {
    let mut row = boxes.to_vec();
    row.sort_by(|(_, a), (_, b)| axis.within(*a, 0.5).total_cmp(&axis.within(*b, 0.5)));
    let [(_, first), .., (_, last)] = row[..] else {
        return Shifts::new();
    };
    let filled: f64 = row.iter().map(|(_, area)| axis.length(*area)).sum();
    let gap = (axis.within(last, 1.0) - axis.start(first) - filled) / (row.len() - 1) as f64;
    let mut next = axis.start(first);
    let mut shifts = Shifts::new();
    for (index, area) in row {
        shifts.insert(index, axis.shift(next - axis.start(area)));
        next += axis.length(area) + gap;
    }
    shifts
}

/// Takes items out. Those that leaned on them stay where and when they are, but a fitted item that has something left
/// goes on fitting that.
pub(crate) fn remove(scene: &mut Scene, places: &[ItemPlace], chosen: &ItemSet) {
    let items = &mut scene.items;
    let name_at = |index: usize| items[index].name.to_lowercase();
    let (going, staying): (Vec<usize>, Vec<usize>) = (0..items.len()).partition(|index| chosen.contains(index));
    let mut gone: HashSet<String> = going.into_iter().map(name_at).collect();
    for index in &staying {
        gone.remove(&name_at(*index));
    }
    let is_gone = |name: &str| gone.contains(&name.to_lowercase());
    links::cut_voice(&mut scene.reveal, &is_gone);
    for (index, (mut item, place)) in std::mem::take(items).into_iter().zip(places).enumerate() {
        if chosen.contains(&index) {
            continue;
        }
        if !item.fit.iter().all(|name| is_gone(name)) {
            item.fit.retain(|name| !is_gone(name));
        }
        links::cut_links(&mut item, place, &is_gone);
        items.push(item);
    }
}
