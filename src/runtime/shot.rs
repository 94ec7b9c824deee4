//! The timing of a scene that has items: when each is on screen, and when the whole settles, leaves and ends.

use serde::Serialize;

use super::{Sound, TIME_EPSILON};

/// All times are scene time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shot {
    /// The main text, whose pages play from its start. With no main text it ends at 0.
    pub text: ItemTiming,
    /// The scene's other items, without those inside its scene items.
    pub others: Vec<ItemTiming>,
    /// When the scene has settled, but for the pages of a main text that has no end.
    pub settle: f64,
    /// Seconds from settling to the scene's outro.
    pub hold: f64,
    /// Whether some item with no end has an outro.
    pub has_outro: bool,
    /// The distinct periods of the endless layers in the other items that have no end, shortest first.
    pub periods: Vec<f64>,
}

/// When an item is on screen, in the time of the scene that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct ItemTiming {
    pub start: f64,
    /// None for an item that stays until its scene's outro.
    pub end: Option<f64>,
    /// Seconds from the scene's outro, or its dismissal, to the item's own outro.
    pub leave: f64,
    pub outro_length: f64,
    /// The seconds that it needs to go when it is dismissed. For a scene item, its own items' outros count too.
    pub leaving_length: f64,
}

/// A time in a scene, with what the host has chosen so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneClock {
    pub time: f64,
    /// When the scene's outro starts unless it is dismissed before.
    pub outro_start: f64,
    pub dismissed_at: Option<f64>,
    /// The share of all motion that the host takes away.
    pub calm: f32,
}

/// The names and values that an `<event>` tag gives besides its name.
pub(crate) type Attributes = Vec<(String, String)>;

/// An event at a fixed scene time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marker {
    pub time: f64,
    pub name: String,
    pub attributes: Attributes,
    /// For the sound of an item's text, which has no name.
    pub sound: Option<Sound>,
}

impl Shot {
    /// Whether the main text stays until the scene's outro, so that its waits put that off.
    pub fn text_stays(&self) -> bool {
        self.text.end.is_none()
    }

    /// Whether some item stays until the scene's outro.
    pub fn something_stays(&self) -> bool {
        self.text_stays() || self.others.iter().any(|item| item.end.is_none())
    }

    /// `text_settle` is when the main text's last page does.
    pub fn settle_with(&self, text_settle: f64) -> f64 {
        if self.text_stays() {
            self.settle.max(text_settle)
        } else {
            self.settle
        }
    }

    /// The latest end of the items other than the main text.
    pub fn others_end(&self, outro_start: f64, dismissed_at: Option<f64>) -> f64 {
        let clock = SceneClock {
            time: 0.0,
            outro_start,
            dismissed_at,
            calm: 0.0,
        };
        let started = self.others.iter().filter(|item| item.ever_starts(clock));
        started.map(|item| item.end_time(clock)).fold(0.0, f64::max)
    }
}

impl ItemTiming {
    /// A dismissal cancels the items that have not started.
    pub fn ever_starts(&self, clock: SceneClock) -> bool {
        clock.dismissed_at.is_none_or(|time| self.start <= time + TIME_EPSILON)
    }

    /// An item with no end is drawn on after its outro, as a lone text is.
    #[inline]
    pub fn is_on_screen(&self, clock: SceneClock) -> bool {
        let now = clock.time + TIME_EPSILON;
        now >= self.start && self.ever_starts(clock) && (self.end.is_none() || now < self.end_time(clock))
    }

    pub fn outro_start(&self, clock: SceneClock) -> f64 {
        self.early_outro(clock).unwrap_or(self.planned_outro(clock))
    }

    pub fn end_time(&self, clock: SceneClock) -> f64 {
        let planned = self.end.unwrap_or(clock.outro_start + self.leave + self.outro_length);
        match clock.dismissed_at {
            Some(time) => planned.min(time + self.leave + self.leaving_length),
            None => planned,
        }
    }

    fn planned_outro(&self, clock: SceneClock) -> f64 {
        match self.end {
            Some(end) => end - self.outro_length,
            None => clock.outro_start + self.leave,
        }
    }

    /// When its outro starts, if a dismissal has brought that forward.
    pub(super) fn early_outro(&self, clock: SceneClock) -> Option<f64> {
        let start = clock.dismissed_at? + self.leave;
        (start < self.planned_outro(clock)).then_some(start)
    }

    /// The clock of the scene inside a scene item. `outro_start` is that scene's own.
    pub fn inner_clock(&self, clock: SceneClock, outro_start: f64) -> SceneClock {
        SceneClock {
            time: clock.time - self.start,
            outro_start,
            dismissed_at: clock.dismissed_at.map(|time| time + self.leave - self.start),
            calm: clock.calm,
        }
    }
}
