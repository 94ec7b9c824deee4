//! Markers on the beats of a sound.

use std::collections::HashSet;

use super::timing::tidy_time;
use crate::project::{Scene, SceneMarker};

/// A marker this many seconds from a beat is on it.
const SAME_BEAT: f64 = 0.02;

/// Adds a marker at each of some scene times that has none, and gives how many that was.
pub(crate) fn mark_beats(scene: &mut Scene, times: &[f64]) -> usize {
    let mut marked: Vec<f64> = scene.markers.iter().map(|marker| marker.t).collect();
    marked.sort_by(f64::total_cmp);
    let is_marked = |time: f64| {
        let next = marked.partition_point(|known| *known < time - SAME_BEAT);
        marked.get(next).is_some_and(|known| *known <= time + SAME_BEAT)
    };
    let taken: HashSet<String> = scene.markers.iter().map(|marker| marker.name.to_lowercase()).collect();
    let names = (1..).map(|number| format!("beat {number}"));
    let free_names = names.filter(|name| !taken.contains(name));
    let unmarked = times.iter().filter(|time| !is_marked(**time));
    for (time, name) in unmarked.zip(free_names) {
        scene.markers.push(SceneMarker {
            t: tidy_time(*time),
            name,
            ..SceneMarker::default()
        });
    }
    let added = scene.markers.len() - marked.len();
    if added > 0 {
        scene.markers.sort_by(|a, b| a.t.total_cmp(&b.t));
    }
    added
}
