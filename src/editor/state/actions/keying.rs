//! Setting, changing and finding the keys of the open animation, or of an item.

use super::edit;
use crate::editor::state::selection::TimeView;
use crate::editor::state::studio::Studio;
use crate::project::edits::keys::{self, KeySet, SAME_TIME};
use crate::project::{Animation, Interp, ItemStart};
use crate::runtime::Channel;

/// `time` on the nearest frame, if snapping is on.
pub(crate) fn snapped(studio: &Studio, time: f64) -> f64 {
    if studio.settings.free_time {
        keys::rounded(time, 3)
    } else {
        nearest_frame(studio, time)
    }
}

pub(crate) fn nearest_frame(studio: &Studio, time: f64) -> f64 {
    (time * studio.fps()).round() / studio.fps()
}

/// The time on the playhead's clock from which keys count. An item's count from its start.
pub(crate) fn key_origin(studio: &Studio) -> f64 {
    let Some(index) = studio.selection.keyed_item() else {
        return 0.0;
    };
    let start = match studio.item(index).map(|item| &item.start) {
        Some(ItemStart::At(seconds)) => Some(*seconds),
        _ => studio.item_bars().and_then(|bars| Some(bars.spans().get(index)?.start)),
    };
    start.unwrap_or(0.0) - studio.preview.clock_offset()
}

/// The playhead, on the clock of the keys.
pub(crate) fn playhead(studio: &Studio) -> f64 {
    studio.preview.time() - key_origin(studio)
}

/// A time on the clock of the keys, snapped to the frames of the playhead's clock. An item may start between two.
pub(crate) fn snapped_key_time(studio: &Studio, time: f64) -> f64 {
    let origin = key_origin(studio);
    (snapped(studio, origin + time) - origin).max(0.0)
}

fn seek(studio: &mut Studio, key_time: f64) {
    let time = key_origin(studio) + key_time;
    studio.preview.seek(time);
}

/// The playhead's time as a key would have it: that of a key under it, else snapped.
pub(crate) fn key_time(studio: &Studio) -> f64 {
    let now = playhead(studio);
    if key_times(studio).any(|time| (time - now).abs() < SAME_TIME) {
        now
    } else {
        snapped_key_time(studio, now)
    }
}

fn key_times(studio: &Studio) -> impl Iterator<Item = f64> {
    studio.animation().into_iter().flat_map(keys::all).map(|(_, key)| key.t)
}

/// Edits the open animation. `change` gets the selected keys and returns those to select.
pub(crate) fn change_keys(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Animation, &KeySet) -> KeySet) {
    let ids = studio.selection.keys().clone();
    if let Some(ids) = edit::animation(studio, label, |animation| change(animation, &ids)) {
        studio.selection.select_keys(ids);
    }
}

/// Makes the same change to each selected key.
pub(crate) fn change_each_key(studio: &mut Studio, label: &str, mut change: impl FnMut(&mut crate::project::Key)) {
    change_keys(studio, label, |animation, ids| {
        keys::change(animation, ids, |_, key| change(key))
    });
}

/// Whether a key view is open with keys selected in it.
pub(super) fn has_keys_on_show(studio: &Studio) -> bool {
    studio.selection.time_view() != TimeView::Items && !studio.selection.keys().is_empty()
}

/// Moves the selected keys later, but none before 0.
pub(super) fn move_keys(studio: &mut Studio, seconds: f64) {
    change_keys(studio, "Move keys", |animation, ids| {
        let first = keys::time_span(animation, ids).map_or(0.0, |span| span.start);
        keys::change(animation, ids, |_, key| key.t += seconds.max(-first))
    });
}

pub(crate) fn set_easing(studio: &mut Studio, interp: Interp) {
    change_each_key(studio, "Set easing", |key| key.set_interp(interp));
}

pub(crate) fn delete_keys(studio: &mut Studio, ids: &KeySet) {
    change_keys(studio, "Delete keys", |animation, _| {
        keys::remove(animation, ids);
        KeySet::new()
    });
}

/// Keys values at the playhead, and stops it there.
pub(crate) fn key_values(studio: &mut Studio, values: &[(Channel, f64)]) {
    let time = key_time(studio);
    seek(studio, time);
    change_keys(studio, "Set key", |animation, _| keys::set(animation, time, values));
}

/// Keys these channels as they stand at the playhead.
pub(crate) fn key_channels(studio: &mut Studio, channels: &[Channel]) {
    let Some(animation) = studio.animation() else { return };
    let time = key_time(studio);
    let values: Vec<_> = channels
        .iter()
        .map(|&channel| (channel, keys::value_at(animation, channel, time)))
        .collect();
    key_values(studio, &values);
}

/// Keys the chosen tracks, or all of them.
pub(super) fn set_key(studio: &mut Studio) {
    let Some(animation) = studio.animation() else { return };
    let chosen = studio.selection.channels();
    let mut channels: Vec<Channel> = animation.channels.tracks.keys().copied().collect();
    if channels.is_empty() {
        studio
            .status
            .warn("There is no track to key; add one in the dope sheet");
        return;
    }
    if !chosen.is_empty() {
        channels = chosen.iter().copied().collect();
    }
    key_channels(studio, &channels);
}

pub(super) fn go_to_next_key(studio: &mut Studio) {
    let now = playhead(studio);
    let next = key_times(studio)
        .filter(|time| *time > now + SAME_TIME)
        .reduce(f64::min);
    if let Some(time) = next {
        seek(studio, time);
    }
}

pub(super) fn go_to_previous_key(studio: &mut Studio) {
    let now = playhead(studio);
    let previous = key_times(studio)
        .filter(|time| *time < now - SAME_TIME)
        .reduce(f64::max);
    if let Some(time) = previous {
        seek(studio, time);
    }
}
