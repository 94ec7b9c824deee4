//! Moving, resizing and turning items, by their boxes or by their keys.

use std::collections::{BTreeMap, HashMap};

use super::keys;
use super::links::{ItemIndex, ItemPlace, ItemSet, reachable};
use super::pixels::{tidy, tidy_box};
use crate::project::{Item, ItemBox, SharedItem, Side};
use crate::runtime::Channel;

/// How far each of some items is to move: pixels to the right, and down.
pub(crate) type Shifts = BTreeMap<usize, [f64; 2]>;

/// A chain of links is followed no further than this, to see whether it brings a move along.
const LONGEST_CHAIN: usize = 64;

fn fitted_to(items: &[SharedItem], names: &ItemIndex<'_>, index: usize) -> Vec<usize> {
    let fit = items.get(index).map_or(&[][..], |item| &item.fit);
    fit.iter().filter_map(|name| names.find(name)).collect()
}

/// `chosen`, and all that they are fitted to, which move with them.
pub(crate) fn with_contents(items: &[SharedItem], chosen: &ItemSet) -> ItemSet {
    let names = ItemIndex::new(items);
    reachable(chosen, |index| fitted_to(items, &names, index))
}

/// Those of `chosen` that are not inside another of them.
pub(crate) fn outermost(items: &[SharedItem], chosen: &ItemSet) -> ItemSet {
    let names = ItemIndex::new(items);
    let inside = chosen.iter().flat_map(|index| fitted_to(items, &names, *index));
    chosen - &with_contents(items, &inside.collect())
}

/// Hands each fitted item's shift on to what it is fitted to.
fn spread(items: &[SharedItem], names: &ItemIndex<'_>, shifts: &Shifts) -> Shifts {
    let mut all = shifts.clone();
    let mut waiting: Vec<usize> = shifts.keys().copied().collect();
    while let Some(index) = waiting.pop() {
        let shift = all[&index];
        for inner in fitted_to(items, names, index) {
            all.entry(inner).or_insert_with(|| {
                waiting.push(inner);
                shift
            });
        }
    }
    all.retain(|index, _| *index < items.len());
    all
}

/// The axis along which `after` places a box, and the way in which its gap grows.
fn axis_and_sign(side: Side) -> (usize, f64) {
    match side {
        Side::Right => (0, 1.0),
        Side::Left => (0, -1.0),
        Side::Bottom => (1, 1.0),
        Side::Top => (1, -1.0),
    }
}

/// Works out how far an item goes, by its own shift or by its links.
struct Follower<'a> {
    items: &'a [SharedItem],
    names: &'a ItemIndex<'a>,
    shifts: &'a Shifts,
    /// By item and axis.
    known: HashMap<(usize, usize), f64>,
}

impl Follower<'_> {
    fn travel(&mut self, index: usize, axis: usize, depth: usize) -> f64 {
        if let Some(shift) = self.shifts.get(&index) {
            return shift[axis];
        }
        if let Some(known) = self.known.get(&(index, axis)) {
            return *known;
        }
        if depth > LONGEST_CHAIN {
            return 0.0;
        }
        let item = &self.items[index];
        let leaders = match &item.after {
            Some(beside) if item.fit.is_empty() || axis_and_sign(beside.side).0 == axis => {
                self.names.find(&beside.item).into_iter().collect()
            }
            _ => fitted_to(self.items, self.names, index),
        };
        let mut travels = leaders.into_iter().map(|leader| self.travel(leader, axis, depth + 1));
        let first = travels.next().unwrap_or(0.0);
        let travel = if travels.all(|other| other == first) {
            first
        } else {
            0.0
        };
        self.known.insert((index, axis), travel);
        travel
    }

    /// What keeps the items that stand beside moved ones level with them, since `after` places along one axis only.
    fn levelling_shifts(&mut self) -> Shifts {
        let mut levelling = Shifts::new();
        for (index, item) in self.items.iter().enumerate() {
            if let Some(beside) = &item.after
                && !self.shifts.contains_key(&index)
            {
                let other_axis = 1 - axis_and_sign(beside.side).0;
                let mut shift = [0.0; 2];
                shift[other_axis] = self.travel(index, other_axis, 0);
                if shift[other_axis] != 0.0 {
                    levelling.insert(index, shift);
                }
            }
        }
        levelling
    }
}

/// Moves boxes. A fitted item moves what it is fitted to, and one that stands beside another changes its gap.
pub(crate) fn move_boxes(items: &mut [SharedItem], places: &[ItemPlace], shifts: &Shifts) {
    let names = ItemIndex::new(items);
    let shifts = spread(items, &names, shifts);
    let mut follower = Follower {
        items,
        names: &names,
        shifts: &shifts,
        known: HashMap::new(),
    };
    let mut gap_changes = HashMap::new();
    for (&index, shift) in &shifts {
        if let Some(beside) = &items[index].after {
            let (axis, sign) = axis_and_sign(beside.side);
            let neighbour = names.find(&beside.item);
            let brought = neighbour.map_or(0.0, |other| follower.travel(other, axis, 0));
            gap_changes.insert(index, (shift[axis] - brought) * sign);
        }
    }
    let levelling = follower.levelling_shifts();
    for (&index, &[right, down]) in shifts.iter().chain(&levelling) {
        let item: &mut Item = &mut items[index];
        if let (Some(beside), Some(change)) = (&mut item.after, gap_changes.get(&index)) {
            beside.gap = tidy(beside.gap + change);
        }
        let area = item.area.or(places.get(index).map(|place| place.area));
        let moves = right != 0.0 || down != 0.0;
        if let Some(area) = area
            && item.fit.is_empty()
            && moves
        {
            item.area = Some(tidy_box(ItemBox {
                x: area.x + right,
                y: area.y + down,
                ..area
            }));
        }
    }
}

/// Changes an item's box from `old` to `new`. A fitted item changes its padding.
pub(crate) fn resize(item: &mut Item, old: ItemBox, new: ItemBox) {
    let left = old.x - new.x;
    let top = old.y - new.y;
    let right = new.right() - old.right();
    let bottom = new.bottom() - old.bottom();
    if item.fit.is_empty() {
        item.area = Some(tidy_box(new));
    } else {
        let padding = &mut item.padding;
        padding.left = tidy(padding.left + left);
        padding.top = tidy(padding.top + top);
        padding.right = tidy(padding.right + right);
        padding.bottom = tidy(padding.bottom + bottom);
    }
    if let Some(beside) = &mut item.after {
        let growth_towards_neighbour = match beside.side {
            Side::Right => left,
            Side::Left => right,
            Side::Bottom => top,
            Side::Top => bottom,
        };
        beside.gap = tidy(beside.gap - growth_towards_neighbour);
    }
}

/// Turns an item for all of its time. With no turn of its own yet, that takes a single key.
pub(crate) fn turn(item: &mut Item, degrees: f64) {
    let animation = &mut item.keys.0;
    if keys::track(animation, Channel::Rotation).is_empty() {
        keys::set(animation, 0.0, &[(Channel::Rotation, 0.0)]);
    }
    let track = animation.channels.tracks.entry(Channel::Rotation).or_default();
    for key in track.iter_mut() {
        key.v = keys::rounded(key.v + degrees, 2);
    }
    if matches!(&track[..], [only] if only.v == 0.0) {
        animation
            .channels
            .tracks
            .retain(|channel, _| *channel != Channel::Rotation);
    }
}

/// Keys values at `time`, which counts from the item's start. A new track also gets a key at the start that keeps
/// the item as it was, so that one recorded change is a motion.
pub(crate) fn record(item: &mut Item, time: f64, values: &[(Channel, f64)]) {
    let animation = &mut item.keys.0;
    for &(channel, value) in values {
        if keys::track(animation, channel).is_empty() {
            let rest = f64::from(channel.rest());
            if value == rest {
                continue;
            }
            keys::set(animation, 0.0, &[(channel, rest)]);
        }
        keys::set(animation, time.max(0.0), &[(channel, value)]);
    }
}

/// Moves items, and what they are fitted to, by keys at a time of the scene.
pub(crate) fn record_moves(items: &mut [SharedItem], places: &[ItemPlace], shifts: &Shifts, scene_time: f64) {
    for (index, [right, down]) in spread(items, &ItemIndex::new(items), shifts) {
        let item = &mut items[index];
        let time = scene_time - places.get(index).map_or(0.0, |place| place.start);
        let moved = |channel, by: f64| (channel, tidy(keys::value_at(&item.keys.0, channel, time) + by));
        let values = [moved(Channel::TranslationX, right), moved(Channel::TranslationY, down)];
        record(item, time, &values);
    }
}
