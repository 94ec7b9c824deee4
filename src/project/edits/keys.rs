//! Changes to an animation's keys. Each keeps the tracks in time order and returns where the chosen keys now are.

use std::collections::BTreeSet;

use crate::project::reader::LARGEST;
use crate::project::{Animation, Interp, Key, USUAL_WEIGHT, automatic_slope, curve_of};
use crate::runtime::{Channel, Choice, Easing, Interval};

/// Keys nearer than this many seconds are at one time.
pub(crate) const SAME_TIME: f64 = 1e-5;
/// The latest time that the editor gives a key.
pub(crate) const LATEST: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KeyId {
    pub channel: Channel,
    pub index: usize,
}

pub(crate) type KeySet = BTreeSet<KeyId>;

/// How a key's two handles behave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tangents {
    Automatic,
    Joined,
    Broken,
}

/// A key's handle towards the key before it, or after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HandleSide {
    Arrive,
    Leave,
}

/// Where a handle points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HandlePoint {
    pub time: f64,
    pub value: f64,
}

/// What a key's other handle does when one is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OtherHandle {
    /// Unless the two are broken already.
    Follows,
    Stays,
}

/// The fields of a key that make its handle on one side.
pub(crate) struct HandleFields<'a> {
    pub slope: &'a mut Option<f64>,
    pub other_slope: &'a mut Option<f64>,
    pub weight: &'a mut Option<f64>,
}

/// Drops the noise of pointer arithmetic, which would otherwise show in the file.
pub(crate) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    if number.is_finite() {
        // Adding 0 turns -0 into 0.
        (number.clamp(-LARGEST, LARGEST) * scale).round() / scale + 0.0
    } else {
        0.0
    }
}

pub(crate) fn track(animation: &Animation, channel: Channel) -> &[Key] {
    animation.channels.tracks.get(&channel).map_or(&[], Vec::as_slice)
}

pub(crate) fn all(animation: &Animation) -> impl Iterator<Item = (KeyId, &Key)> {
    let tracks = animation.channels.tracks.iter();
    tracks.flat_map(|(&channel, keys)| {
        let ids = (0..).map(move |index| KeyId { channel, index });
        ids.zip(keys)
    })
}

pub(crate) fn chosen<'a>(animation: &'a Animation, ids: &'a KeySet) -> impl Iterator<Item = (KeyId, &'a Key)> {
    ids.iter()
        .filter_map(|id| Some((*id, track(animation, id.channel).get(id.index)?)))
}

/// The earliest and latest of the chosen keys' times.
pub(crate) fn time_span(animation: &Animation, ids: &KeySet) -> Option<Interval> {
    let times = || chosen(animation, ids).map(|(_, key)| key.t);
    Some(Interval {
        start: times().reduce(f64::min)?,
        end: times().reduce(f64::max)?,
    })
}

/// What the engine reads from the channel at `time`.
pub(crate) fn value_at(animation: &Animation, channel: Channel, time: f64) -> f64 {
    let curve = curve_of(track(animation, channel));
    f64::from(curve.map_or(channel.rest(), |curve| curve.value_at(time)))
}

pub(crate) fn index_at(keys: &[Key], time: f64) -> Option<usize> {
    keys.iter().rposition(|key| (key.t - time).abs() < SAME_TIME)
}

/// Adds keys. Each replaces a key that is at its time already.
pub(crate) fn insert(animation: &mut Animation, keys: Vec<(Channel, Key)>) -> KeySet {
    let mut placed = Vec::new();
    for (channel, mut key) in keys {
        key.t = rounded(key.t.clamp(0.0, LATEST), 6);
        key.v = rounded(key.v, 6);
        let track = animation.channels.tracks.entry(channel).or_default();
        track.retain(|other| (other.t - key.t).abs() >= SAME_TIME);
        placed.push((channel, key.t));
        track.insert(track.partition_point(|other| other.t < key.t), key);
    }
    let mut ids = KeySet::new();
    for (channel, time) in placed {
        if let Some(index) = index_at(track(animation, channel), time) {
            ids.insert(KeyId { channel, index });
        }
    }
    ids
}

/// Takes the chosen keys out. Their tracks stay.
pub(crate) fn remove(animation: &mut Animation, ids: &KeySet) -> Vec<(Channel, Key)> {
    let mut removed = Vec::new();
    for (&channel, keys) in &mut animation.channels.tracks {
        for (index, key) in std::mem::take(keys).into_iter().enumerate() {
            if ids.contains(&KeyId { channel, index }) {
                removed.push((channel, key));
            } else {
                keys.push(key);
            }
        }
    }
    removed
}

pub(crate) fn change(animation: &mut Animation, ids: &KeySet, mut change: impl FnMut(Channel, &mut Key)) -> KeySet {
    let mut keys = remove(animation, ids);
    for (channel, key) in &mut keys {
        change(*channel, key);
    }
    insert(animation, keys)
}

/// Keys values at `time`. A key that is there keeps its shape; a new one takes that of the segment it splits.
pub(crate) fn set(animation: &mut Animation, time: f64, values: &[(Channel, f64)]) -> KeySet {
    let mut keyed = Vec::new();
    for &(channel, value) in values {
        let keys = track(animation, channel);
        let mut key = Key::default();
        if let Some(index) = index_at(keys, time) {
            key = keys[index].clone();
        } else {
            let before = keys.iter().rfind(|before| before.t < time);
            key.interp = before.map_or(Interp::Cubic, |before| before.interp);
            key.bounce = before.map_or(key.bounce, |before| before.bounce);
        }
        key.t = time;
        key.v = rounded(value, 4);
        keyed.push((channel, key));
    }
    insert(animation, keyed)
}

/// Scales the chosen keys' times about `pivot`, and their slopes to match.
pub(crate) fn stretch(animation: &mut Animation, ids: &KeySet, pivot: f64, factor: f64) -> KeySet {
    change(animation, ids, |_, key| {
        key.t = pivot + (key.t - pivot) * factor;
        for slope in [&mut key.arrive, &mut key.leave].into_iter().flatten() {
            *slope = rounded(*slope / factor, 6);
        }
    })
}

/// Mirrors the chosen keys within their span, so that they play backwards.
pub(crate) fn reverse(animation: &mut Animation, ids: &KeySet) -> KeySet {
    let Some(span) = time_span(animation, ids) else {
        return KeySet::new();
    };
    let mut keys = remove(animation, ids);
    for track in keys.chunk_by_mut(|(a, _), (b, _)| a == b) {
        // A segment's shape is kept on its left key, which becomes the other one.
        let mut shapes: Vec<(Interp, f64)> = track
            .iter()
            .map(|(_, key)| (mirrored(key.interp), key.bounce))
            .collect();
        shapes.rotate_right(1);
        for ((_, key), (interp, bounce)) in track.iter_mut().zip(shapes) {
            key.t = span.start + span.end - key.t;
            key.interp = interp;
            key.bounce = bounce;
            let old_arrive = key.arrive;
            key.arrive = key.leave.map(|slope| -slope);
            key.leave = old_arrive.map(|slope| -slope);
            std::mem::swap(&mut key.arrive_weight, &mut key.leave_weight);
        }
    }
    insert(animation, keys)
}

fn mirrored(interp: Interp) -> Interp {
    let opposite = match interp.name().split_once('_') {
        Some(("in", family)) => Easing::from_name(&format!("out_{family}")),
        Some(("out", family)) => Easing::from_name(&format!("in_{family}")),
        _ => None,
    };
    opposite.map_or(interp, Interp::Ease)
}

pub(crate) fn tangents_of(key: &Key) -> Tangents {
    match (key.arrive, key.leave) {
        (None, None) => Tangents::Automatic,
        (arrive, leave) if arrive == leave => Tangents::Joined,
        _ => Tangents::Broken,
    }
}

pub(crate) fn is_weighted(key: &Key) -> bool {
    key.arrive_weight.is_some() || key.leave_weight.is_some()
}

/// Handles shape only cubic segments, so the segment after each key becomes one, and a straight one before it too.
pub(crate) fn set_tangents(animation: &mut Animation, ids: &KeySet, tangents: Tangents) {
    for id in ids {
        if let Some(keys) = animation.channels.tracks.get_mut(&id.channel)
            && id.index < keys.len()
        {
            set_key_tangents(keys, id.index, tangents);
        }
    }
}

fn set_key_tangents(keys: &mut [Key], index: usize, tangents: Tangents) {
    let automatic = rounded(automatic_slope(keys, index), 4);
    if let Some(before) = keys[..index].last_mut()
        && before.interp == Interp::Ease(Easing::Linear)
    {
        before.interp = Interp::Cubic;
    }
    let key = &mut keys[index];
    let arrive = key.arrive.unwrap_or(automatic);
    let leave = key.leave.unwrap_or(automatic);
    key.set_interp(Interp::Cubic);
    key.arrive = match tangents {
        Tangents::Automatic => None,
        Tangents::Joined => Some(leave),
        Tangents::Broken => Some(arrive),
    };
    key.leave = match tangents {
        Tangents::Automatic => None,
        // A file tells broken handles from joined ones only by their slopes, so these differ by a hair.
        Tangents::Broken if arrive == leave => Some(rounded(leave + 1e-4, 4)),
        Tangents::Joined | Tangents::Broken => Some(leave),
    };
}

pub(crate) fn set_weighted(key: &mut Key, weighted: bool) {
    for weight in [&mut key.arrive_weight, &mut key.leave_weight] {
        *weight = weighted.then(|| weight.unwrap_or(USUAL_WEIGHT));
    }
}

pub(crate) fn handle_fields(key: &mut Key, side: HandleSide) -> HandleFields<'_> {
    match side {
        HandleSide::Arrive => HandleFields {
            slope: &mut key.arrive,
            other_slope: &mut key.leave,
            weight: &mut key.arrive_weight,
        },
        HandleSide::Leave => HandleFields {
            slope: &mut key.leave,
            other_slope: &mut key.arrive,
            weight: &mut key.leave_weight,
        },
    }
}

/// Seconds from the key to its neighbour on `side`, with their sign, if the segment between them is cubic.
fn cubic_span(keys: &[Key], index: usize, side: HandleSide) -> Option<f64> {
    let other = if side == HandleSide::Arrive {
        index.checked_sub(1)?
    } else {
        index + 1
    };
    let span = keys.get(other)?.t - keys.get(index)?.t;
    (keys[index.min(other)].interp == Interp::Cubic && span != 0.0).then_some(span)
}

/// None if the key has no handle on that side.
pub(crate) fn handle(keys: &[Key], index: usize, side: HandleSide) -> Option<HandlePoint> {
    let span = cubic_span(keys, index, side)?;
    let key = &keys[index];
    let (slope, weight) = match side {
        HandleSide::Arrive => (key.arrive, key.arrive_weight),
        HandleSide::Leave => (key.leave, key.leave_weight),
    };
    let reach = span * weight.unwrap_or(USUAL_WEIGHT);
    let slope = slope.unwrap_or_else(|| automatic_slope(keys, index));
    Some(HandlePoint {
        time: key.t + reach,
        value: key.v + reach * slope,
    })
}

pub(crate) fn move_handle(keys: &mut [Key], index: usize, side: HandleSide, to: HandlePoint, other: OtherHandle) {
    let Some(span) = cubic_span(keys, index, side) else {
        return;
    };
    let key = &mut keys[index];
    let share = ((to.time - key.t) / span).max(0.01);
    let slope = Some(rounded((to.value - key.v) / (share * span), 4));
    let moves_both = other == OtherHandle::Follows && tangents_of(key) != Tangents::Broken;
    let has_weights = is_weighted(key);
    let fields = handle_fields(key, side);
    *fields.slope = slope;
    if moves_both {
        *fields.other_slope = slope;
    }
    if has_weights {
        *fields.weight = Some(rounded(share.min(1.0), 4));
    }
}
