//! When each item starts and ends, and when their scene settles and leaves.

use super::links::ItemList;
use crate::bake::motion::FixedLength;
use crate::project::{ItemStart, Scene};
use crate::runtime::{
    Attributes, ItemTiming, Marker, Motion, Problem, ProblemKind, Shot, Sound, StopKind, TIME_EPSILON,
};

/// An item's start and end, before it is baked.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ItemSpan {
    pub start: f64,
    pub end: Option<f64>,
    /// Whether the end is that of a caption, and not the item's own.
    is_of_caption: bool,
}

/// An item as its scene's timing sees it.
pub(super) struct TimedItem {
    pub timing: ItemTiming,
    is_main: bool,
    /// In scene time. The waits of a main text count at their baked lengths.
    settle: f64,
    /// Seconds from its start until its keys have ended, and the scene in it has settled.
    other_settle: f64,
    /// The hold that it would have as a scene of its own.
    usual_hold: f64,
    has_outro: bool,
    /// Those that it adds to the scene's.
    periods: Vec<f64>,
}

impl ItemSpan {
    /// `leader` is the span of the item that it follows.
    pub fn start_of(list: ItemList<'_>, index: usize, leader: Option<Self>) -> Result<f64, Problem> {
        match &list.items[index].start {
            ItemStart::At(seconds) => Ok(*seconds),
            ItemStart::After(follow) => {
                let Some(end) = leader.and_then(|leader| leader.end) else {
                    let name = &follow.after;
                    let complaint = format!("starts after \"{name}\", which never ends; give that item an \"end\"");
                    return Err(list.error(ProblemKind::MissingValue, index, "start", &complaint));
                };
                Ok((end + follow.gap).max(0.0))
            }
        }
    }

    /// An item that ends by itself, as a scene or a sound does, has `own_length`.
    pub fn new(list: ItemList<'_>, index: usize, start: f64, own_length: Option<f64>) -> Result<Self, Problem> {
        let item = &list.items[index];
        if let Some(end) = item.end
            && end + TIME_EPSILON < start
        {
            let start = (start * 1e6).round() / 1e6;
            let complaint = format!("ends at {end} s, before it starts at {start} s; give it a later \"end\"");
            return Err(list.error(ProblemKind::BadValue, index, "end", &complaint));
        }
        let own_end = own_length.map(|length| start + length);
        Ok(Self {
            start,
            end: item.end.map(|end| end.max(start)).or(own_end),
            is_of_caption: false,
        })
    }

    /// In a caption, which is over at `end` whatever the item says.
    pub fn cut_off_at(self, end: f64) -> Self {
        if self.end.is_some_and(|own| own <= end) {
            return self;
        }
        Self {
            start: self.start.min(end),
            end: Some(end),
            is_of_caption: true,
        }
    }

    pub fn length(self) -> Option<FixedLength> {
        // Rounded, so that the length stays the same to the last bit while the item is moved in time.
        let seconds = ((self.end? - self.start) * 1e9).round() / 1e9;
        Some(if self.is_of_caption {
            FixedLength::of_caption(seconds)
        } else {
            FixedLength::of_item(seconds)
        })
    }
}

impl TimedItem {
    pub fn new(timing: ItemTiming, motion: &Motion, other_settle: f64, is_main: bool) -> Self {
        let settle = timing.start + motion.settle_time().max(other_settle);
        let last_outro = timing.end.map(|end| end - timing.outro_length);
        let adds_periods = timing.end.is_none() && !is_main;
        Self {
            timing,
            is_main,
            settle: last_outro.map_or(settle, |outro| settle.min(outro.max(timing.start))),
            other_settle,
            usual_hold: motion.pages.last().map_or(0.0, |last| last.outro_start - last.settle),
            has_outro: motion.has_outro(),
            periods: if adds_periods { motion.periods() } else { Vec::new() },
        }
    }
}

/// `hold` is the scene's own, if it gives one.
pub(super) fn shot_of(items: &[&TimedItem], hold: Option<f64>) -> Shot {
    let staying: Vec<&TimedItem> = items.iter().copied().filter(|item| item.timing.end.is_none()).collect();
    // The player adds the main text's pages, with its waits as long as they really are.
    let settle_without_pages = |item: &&TimedItem| {
        if item.is_main {
            item.timing.start + item.other_settle
        } else {
            item.settle
        }
    };
    let last_start = items.iter().map(|item| item.timing.start).fold(0.0, f64::max);
    let last_to_start = items.iter().filter(|item| item.timing.start >= last_start);
    let settle = match staying.iter().map(settle_without_pages).reduce(f64::max) {
        Some(settle) => settle,
        None => last_to_start.map(|item| item.settle).fold(0.0, f64::max),
    };
    let mut periods: Vec<f64> = staying.iter().flat_map(|item| &item.periods).copied().collect();
    periods.sort_by(f64::total_cmp);
    periods.dedup();
    let no_text = ItemTiming {
        end: Some(0.0),
        ..ItemTiming::default()
    };
    let mut text = no_text;
    let mut others = Vec::with_capacity(items.len());
    for item in items {
        if item.is_main {
            text = item.timing;
        } else {
            others.push(item.timing);
        }
    }
    Shot {
        text,
        others,
        settle,
        hold: hold.unwrap_or_else(|| staying.iter().map(|item| item.usual_hold).fold(0.0, f64::max)),
        has_outro: staying.iter().any(|item| item.has_outro),
        periods,
    }
}

/// Makes `motion`, which is the main text's, that of its whole scene.
pub(super) fn with_shot(mut motion: Motion, shot: Shot) -> Motion {
    let leave = shot.text_stays().then_some(shot.text.leave);
    motion.shot = Some(shot);
    let outro_start = motion.outro_start() - motion.last_page_start();
    if let (Some(leave), Some(last)) = (leave, motion.pages.last_mut()) {
        last.outro_start = outro_start + leave;
    }
    motion
}

/// A scene's own markers, in time order.
pub(in crate::bake) fn markers_of(scene: &Scene) -> Vec<Marker> {
    let markers = scene.markers.iter().map(|marker| Marker {
        time: marker.t,
        name: marker.name.clone(),
        attributes: Vec::new(),
        sound: None,
    });
    in_time_order(markers.collect())
}

pub(super) fn in_time_order(mut markers: Vec<Marker>) -> Vec<Marker> {
    markers.sort_by(|a, b| a.time.total_cmp(&b.time));
    markers
}

/// The `<event>` tags, sounds and markers of `motion`, which plays as an item, as markers of the item's scene.
pub(super) fn events_of(motion: &Motion, timing: ItemTiming) -> Vec<Marker> {
    let mut markers = Vec::new();
    let mut add = |time: f64, name: &str, attributes: &Attributes, sound: Option<&Sound>| {
        let time = timing.start + time;
        if timing.end.is_none_or(|end| time <= end + TIME_EPSILON) {
            markers.push(Marker {
                time,
                name: name.to_owned(),
                attributes: attributes.clone(),
                sound: sound.cloned(),
            });
        }
    };
    let mut page_start = motion.text_start();
    for page in &motion.pages {
        for stop in &page.stops {
            match &stop.kind {
                StopKind::Marker(name) => add(page_start + stop.time, name, &stop.attributes, None),
                StopKind::Sound(sound) => add(page_start + stop.time, "", &stop.attributes, Some(sound)),
                StopKind::Pause(_) | StopKind::Wait(_) => {}
            }
        }
        page_start += page.duration();
    }
    for marker in &motion.markers {
        add(marker.time, &marker.name, &marker.attributes, marker.sound.as_ref());
    }
    markers
}
